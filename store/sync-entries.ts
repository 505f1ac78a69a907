import { type KnownEntry, lineOf, SyncEntry, type SyncState } from '../core/records/sync-entry.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

type Row = Pick<KnownEntry, 'id' | 'state' | 'local'> & { entry: string };

const every = query<[], Row>('SELECT id, entry, state, ruling AS local FROM sync_entries ORDER BY n');
const upsert = query<[string, string, SyncState, string | null]>(`
  INSERT INTO sync_entries (id, entry, state, ruling) VALUES (?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET entry = excluded.entry, state = excluded.state, ruling = excluded.ruling`);
const undecline = query<[]>("UPDATE sync_entries SET state = 'waiting' WHERE state = 'declined'");

export function knownEntries(store: Store): KnownEntry[] {
  return every
    .all(store)
    .map(({ entry, ...row }) => ({ ...readJson(SyncEntry, entry, `sync entry ${row.id}`), ...row }));
}

export function saveEntry(store: Store, entry: KnownEntry): void {
  upsert.run(store, entry.id, lineOf(entry), entry.state, entry.local);
}

export function forgetDeclines(store: Store): void {
  undecline.run(store);
}
