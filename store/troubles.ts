import type { TroubleKind } from '../core/records/event.js';
import { record } from './events.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface Trouble {
  kind: TroubleKind;
  cause: string;
  since: number;
}

const every = query<[], Trouble>('SELECT kind, cause, since FROM troubles ORDER BY since');
const byKind = query<[TroubleKind], Trouble>('SELECT kind, cause, since FROM troubles WHERE kind = ?');
const upsert = query<[Trouble]>(
  'INSERT INTO troubles VALUES (@kind, @cause, @since) ON CONFLICT (kind) DO UPDATE SET cause = @cause',
);
const remove = query<[TroubleKind]>('DELETE FROM troubles WHERE kind = ?');

export function listTroubles(store: Store): Trouble[] {
  return every.all(store);
}

/** Records a problem, or clears it if `cause` is null. Returns whether anything changed. */
export function setTrouble(store: Store, kind: TroubleKind, cause: string | null): boolean {
  const before = byKind.get(store, kind)?.cause ?? null;
  if (before === cause) return false;
  store.write(() => {
    if (cause === null) {
      remove.run(store, kind);
      record(store, { type: 'trouble.ended', kind });
      return;
    }
    upsert.run(store, { kind, cause, since: store.clock.now() });
    // Record one event when the problem begins, and none when only its cause changes.
    if (before === null) record(store, { type: 'trouble.began', kind, cause });
  });
  return true;
}
