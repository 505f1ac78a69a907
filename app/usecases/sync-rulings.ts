import { keyVariablesOf } from '../../core/config/key-variables.js';
import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { type KnownEntry, lineOf } from '../../core/records/sync-entry.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { listOf } from '../../core/text/words.js';
import { type Description, describeEntry } from '../../decisions/sync/describe.js';
import { type Exchange, exchange, findSendable, type Sendable } from '../../decisions/sync/exchange.js';
import { cloneName } from '../../decisions/sync/outgoing.js';
import { type Destination, findDestination } from '../../orchestrator/sync/destination.js';
import { appendToRef, findTip, readRef } from '../../orchestrator/sync/ruling-ref.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { lastEvent, record } from '../../store/events.js';
import { forgetDeclines, knownEntries } from '../../store/sync-entries.js';
import type { Session } from '../session.js';

/** A push is tried again only if another clone's push got there first. */
const MOST_PUSHES = 5;

export interface SyncPreview extends Pick<Sendable, 'staying'> {
  entries: (KnownEntry & Description)[];
  destination: Destination;
  /** False if the last sync went to the same place. */
  isNew: boolean;
}

/** Where a sync would go, and all that it could send. Contacts nothing, and changes nothing. */
export async function previewSync(session: Session, given: { remote?: string; as?: string }): Promise<SyncPreview> {
  const { store, workspace } = session.read();
  const last = lastEvent(store, 'ruling.synced');
  const destination = await findDestination(workspace.root, {
    remote: given.remote ?? last?.remote,
    name: given.as ?? last?.name,
  });
  const { remote, address, name } = destination;
  const isNew = last?.remote !== remote || last.address !== address || last.name !== name;
  const { entries, staying } = findSendable(store);
  return { destination, isNew, staying, entries: entries.map((entry) => ({ ...entry, ...describeEntry(entry) })) };
}

export interface SyncResult extends Pick<Exchange, 'received' | 'skipped' | 'cards' | 'ended'> {
  sent: KnownEntry[];
  /** The names of the items that some arrivals wait for. */
  unknownItems: string[];
  /** How many other names have rulings on the remote. Zero once another clone has been heard from. */
  otherNames: number;
}

export async function syncRulings(
  session: Session,
  { destination, isNew }: SyncPreview,
  askAgain: boolean,
  progress: Progress,
  signal: AbortSignal,
): Promise<SyncResult> {
  const { store, workspace, config } = session.write();
  const { root } = workspace;
  const { remote, address, name } = destination;
  const access = { root, redactor: redactorFor(root), keyVariables: keyVariablesOf(config), signal };
  if (askAgain) forgetDeclines(store);
  progress.doing(`Reading rulings from ${remote}`);
  let tip = await findTip(access, destination);
  let received = 0;
  const ended: string[] = [];
  const takeIn = (lines: readonly string[]): Exchange => {
    const result = exchange(store, lines);
    received += result.received;
    ended.push(...result.ended);
    return result;
  };

  for (let pushes = 1; ; pushes += 1) {
    const { lines, tree } = await readRef(access, destination, tip.commit);
    let result = takeIn(lines);
    if (result.unknownItems.length > 0) {
      await refreshRegistry(store, root, config, progress);
      result = takeIn(lines);
    }
    const { toSend, skipped, cards, unknownItems } = result;
    progress.doing(`Sending rulings to ${remote}`);
    const refusal =
      toSend.length > 0 ? await appendToRef(access, destination, { ...tip, tree }, toSend.map(lineOf)) : null;
    if (refusal === null) {
      if (isNew || toSend.length + received > 0)
        record(store, { type: 'ruling.synced', remote, address, name, sent: toSend.length, received });
      const thisClone = cloneName(root);
      const otherNames = knownEntries(store).some(({ origin }) => origin !== thisClone) ? 0 : tip.otherNames;
      return { sent: toSend, received, skipped, cards, ended, unknownItems, otherNames };
    }
    const earlier = tip.commit;
    tip = await findTip(access, destination);
    if (tip.commit === earlier || pushes === MOST_PUSHES) {
      const waiting = cards.length > 0 ? ` What has arrived waits on ${listOf(cards)}.` : '';
      throw new StewardError(
        'unavailable',
        `${remote} did not take your rulings: ${refusal}\nThe next sync sends them.${waiting}`,
      );
    }
  }
}
