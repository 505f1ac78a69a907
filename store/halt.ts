import { query } from './query.js';
import type { Store } from './store.js';

const select = query<[], { at: number | null }>('SELECT halted_at AS at FROM workspace');
const update = query<[number | null]>('UPDATE workspace SET halted_at = ?');

/** When the author ran `steward stop`. Null unless dispatch is stopped. */
export function haltedAt(store: Store): number | null {
  return select.one(store).at;
}

export function setHaltedAt(store: Store, at: number | null): void {
  update.run(store, at);
}
