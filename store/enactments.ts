import type { CarryOver, CommissionState } from '../core/records/commission.js';
import type { ItemState } from '../core/records/item.js';
import { query } from './query.js';
import type { Store } from './store.js';

/** Something that a ruling set going, with how it stood before. */
export type Consequence =
  | { kind: 'item'; subject: string; to: ItemState }
  /** `sequel` is the name under which the commission's carry-over is stored. */
  | { kind: 'commission'; subject: string; state: CommissionState; sequel: CarryOver };

const enact = query<[string, string, number]>('INSERT INTO enactments VALUES (?, ?, ?)');
const did = query<[string], { did: string }>('SELECT did FROM enactments WHERE ruling = ?');
const follow = query<[string, string, string]>('INSERT OR IGNORE INTO consequences VALUES (?, ?, ?)');
const followed = query<[string], { consequence: string }>(
  'SELECT consequence FROM consequences WHERE ruling = ? ORDER BY rowid',
);

export function markEnacted(store: Store, ruling: string, account: string): void {
  enact.run(store, ruling, account, store.clock.now());
}

/** What was done about a ruling, in words. */
export function enactmentOf(store: Store, ruling: string): string | null {
  return did.get(store, ruling)?.did ?? null;
}

export function addConsequence(store: Store, ruling: string, consequence: Consequence): void {
  follow.run(store, ruling, consequence.subject, JSON.stringify(consequence));
}

export function consequencesOf(store: Store, ruling: string): Consequence[] {
  return followed.all(store, ruling).map(({ consequence }) => JSON.parse(consequence));
}
