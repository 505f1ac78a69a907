import type { KnownEntry } from '../../core/records/sync-entry.js';
import { currentEntries, entryId, parseLine } from '../../core/records/sync-entry.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import type { Store } from '../../store/store.js';
import { knownEntries, saveEntry } from '../../store/sync-entries.js';
import { refreshSyncCards, type SyncStanding } from './cards.js';
import { findOutgoing, holdsSecret, type Outgoing } from './outgoing.js';

export interface Exchange extends SyncStanding {
  /** How many entries were new to this clone. */
  received: number;
  skipped: { malformed: number; newer: number; secret: number };
  /** What this clone stands by and the remote lacks. */
  toSend: KnownEntry[];
}

/** Takes in the lines that the remote holds. Nothing records what was sent: the remote itself shows that. */
export function exchange(store: Store, lines: readonly string[]): Exchange {
  const redactor = redactorFor(store.workspace.root);
  const skipped = { malformed: 0, newer: 0, secret: 0 };
  const onRemote = new Map<string, KnownEntry>();
  for (const line of lines) {
    const entry = parseLine(line);
    if (typeof entry === 'string') skipped[entry] += 1;
    else if (holdsSecret(redactor, entry)) skipped.secret += 1;
    else onRemote.set(entryId(entry), { ...entry, id: entryId(entry), state: 'waiting', local: null });
  }
  return store.write(() => {
    for (const entry of findOutgoing(store).made) saveEntry(store, entry);
    const known = new Set(knownEntries(store).map(({ id }) => id));
    const received = [...onRemote.values()].filter(({ id }) => !known.has(id));
    for (const entry of received) saveEntry(store, entry);
    const standing = refreshSyncCards(store);
    const toSend = findSendable(store).entries.filter(({ id }) => !onRemote.has(id));
    return { ...standing, received: received.length, skipped, toSend };
  });
}

export interface Sendable extends Pick<Outgoing, 'staying'> {
  entries: KnownEntry[];
}

/** All that this clone would send to an empty remote. Changes nothing. */
export function findSendable(store: Store): Sendable {
  const { made, staying } = findOutgoing(store);
  const redactor = redactorFor(store.workspace.root);
  const entries: KnownEntry[] = [];
  for (const entry of currentEntries([...knownEntries(store), ...made])) {
    // An entry was redacted when it was made, but a secret may have become known since.
    if (!holdsSecret(redactor, entry)) entries.push(entry);
    else if (entry.local) staying.push({ ruling: entry.local, because: 'it holds a secret' });
    else entries.push({ ...entry, because: null });
  }
  return { entries, staying };
}
