import { hostname } from 'node:os';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/group-by.js';
import { sayProvision } from '../../core/records/rule.js';
import { isInForce, type Ruling } from '../../core/records/ruling.js';
import type { KnownEntry, SyncEntry, SyncedRuling } from '../../core/records/sync-entry.js';
import { asReceived, currentEntries, entryId, idsReplacedWith, SYNC_FORMAT } from '../../core/records/sync-entry.js';
import type { Redactor } from '../../core/secrets/redactor.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { sha256 } from '../../core/text/text.js';
import { getCard } from '../../store/cards.js';
import { listRulings } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { knownEntries } from '../../store/sync-entries.js';
import { type ItemNames, itemNames, renameItems } from './item-names.js';

/** Answers to the other kinds of card are about this clone's work, seats or consent. */
const KINDS_THAT_TRAVEL = ['question', 'lesson', 'effect'];

const LOCAL_ID = /\b(item|commission|card|ruling|finding|report)-\d+\b/;

export interface Outgoing {
  /** The entries for what was ruled or revoked here since the last sync. */
  made: KnownEntry[];
  /** The rulings in force that do not travel. */
  staying: { ruling: string; because: string }[];
}

/** Changes nothing. */
export function findOutgoing(store: Store): Outgoing {
  const known = knownEntries(store);
  const rulings = listRulings(store).filter(({ stands }) => stands);
  const names = itemNames(store);
  const redactor = redactorFor(store.workspace.root);
  const origin = cloneName(store.workspace.root);
  const entriesOf = groupBy(known, ({ local }) => local);
  const supersededBy = groupBy(rulings, ({ end }) => end?.how === 'superseded' && end.note);
  const { made, staying }: Outgoing = { made: [], staying: [] };
  const entryWith = (fields: Pick<SyncEntry, 'ruling' | 'replaces'> & Partial<SyncEntry>): SyncEntry | null =>
    asReceived({ format: SYNC_FORMAT, origin, pinned: false, because: null, ...fields });

  // A ruling that has ended gets an entry too. Its words are never sent, but a copy of this store may still hold it.
  for (const ruling of rulings.filter(({ id }) => !entriesOf.has(id))) {
    const synced = toSynced(store, ruling, names, redactor);
    const earlier = (supersededBy.get(ruling.id) ?? []).flatMap(({ id }) => entriesOf.get(id) ?? []);
    const entry =
      typeof synced !== 'string' &&
      entryWith({ ruling: synced, replaces: idsReplacedWith(earlier), pinned: ruling.pinned });
    if (entry) {
      const held: KnownEntry = { ...entry, id: entryId(entry), state: 'held', local: ruling.id };
      made.push(held);
      entriesOf.set(ruling.id, [held]);
    } else if (isInForce(ruling))
      staying.push({ ruling: ruling.id, because: typeof synced === 'string' ? synced : 'it is too long' });
  }

  const currentOf = groupBy(currentEntries([...known, ...made]), ({ local }) => local);
  for (const { id, end } of rulings) {
    const ended = currentOf.get(id);
    if (!end || !ended) continue;
    const revocation = { ruling: null, replaces: idsReplacedWith(ended) };
    const isReasonShared = end.how !== 'superseded' && !ended.some((entry) => made.includes(entry));
    const entry =
      (isReasonShared && entryWith({ ...revocation, because: redactor.redactAll(end.note) })) || entryWith(revocation);
    if (entry) made.push({ ...entry, id: entryId(entry), state: 'held', local: null });
  }
  return { made, staying };
}

/** The ruling as it travels, or else why it stays here. */
function toSynced(store: Store, ruling: Ruling, names: ItemNames, redactor: Redactor): SyncedRuling | string {
  const { id, card, move, warrant, at, settles, provision, probe } = ruling;
  if (card && !KINDS_THAT_TRAVEL.includes(getCard(store, card).payload.kind))
    return 'it answers a card about this clone';
  if (move === 'once') return 'it allows something once';
  if (holdsSecret(redactor, [probe, provision])) return 'it holds a secret';
  // An answer about an effect lists the work that asked, but applies to what its provision says.
  const items = provision ? [provision.item ?? []].flat() : ruling.items;
  const text = redactor.redact(provision ? provisionText(ruling, provision) : ruling.text);
  const localId = LOCAL_ID.exec(text)?.[0];
  if (localId) return `it names ${localId}, which is something else in another clone`;
  const choice = text.includes(ruling.choice) ? ruling.choice : text;
  const synced = { id, text, choice, warrant, at, items, settles, probe };
  return (
    renameItems({ ...synced, provision: provision && { ...provision, commission: null } }, names.nameOf) ??
    'its item has no id of its own in a tracker'
  );
}

function provisionText({ note }: Ruling, provision: NonNullable<Ruling['provision']>): string {
  return `This ${sayProvision({ ...provision, item: provision.item && 'its item' })}${note ? ` (${note})` : ''}`;
}

export function holdsSecret(redactor: Redactor, value: unknown): boolean {
  return !isDeepStrictEqual(redactor.redactAll(value), value);
}

/** The machine, the folder, and enough of the path's hash to tell two folders of one name apart. */
export function cloneName(root: string): string {
  const [machine, folder] = [hostname(), basename(root)].map((name) => name.replace(/[^\w.-]+/g, '-').slice(0, 40));
  return `${machine}/${folder}-${sha256(root).slice(0, 4)}`;
}
