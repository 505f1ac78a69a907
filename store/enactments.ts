import { query } from './query.js';
import type { Store } from './store.js';

const insertEnactment = query<[string, string, number]>('INSERT INTO enactments VALUES (?, ?, ?)');
const enactmentByRuling = query<[string], { did: string }>('SELECT did FROM enactments WHERE ruling = ?');

export function markEnacted(store: Store, ruling: string, account: string): void {
  insertEnactment.run(store, ruling, account, store.clock.now());
}

/** What was done about a ruling, in words. */
export function enactmentOf(store: Store, ruling: string): string | null {
  return enactmentByRuling.get(store, ruling)?.did ?? null;
}
