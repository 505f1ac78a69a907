import { z } from 'zod';
import { CarryOver, COMMISSION_STATES } from '../core/records/commission.js';
import { ITEM_STATES } from '../core/records/item.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

/** Something that a ruling changed, with the state that a veto needs to undo it. */
export const Consequence = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('item'), subject: z.string(), to: z.enum(ITEM_STATES) }),
  /** `sequel` is the name under which the commission's carry-over is stored. */
  z.object({ kind: z.literal('commission'), subject: z.string(), state: z.enum(COMMISSION_STATES), sequel: CarryOver }),
]);
export type Consequence = z.infer<typeof Consequence>;

const insertEnactment = query<[string, string, number]>('INSERT INTO enactments VALUES (?, ?, ?)');
const enactmentByRuling = query<[string], { did: string }>('SELECT did FROM enactments WHERE ruling = ?');
const insertConsequence = query<[string, string, string]>('INSERT OR IGNORE INTO consequences VALUES (?, ?, ?)');
const consequencesByRuling = query<[string], { consequence: string }>(
  'SELECT consequence FROM consequences WHERE ruling = ? ORDER BY rowid',
);

export function markEnacted(store: Store, ruling: string, account: string): void {
  insertEnactment.run(store, ruling, account, store.clock.now());
}

/** What was done about a ruling, in words. */
export function enactmentOf(store: Store, ruling: string): string | null {
  return enactmentByRuling.get(store, ruling)?.did ?? null;
}

export function addConsequence(store: Store, ruling: string, consequence: Consequence): void {
  insertConsequence.run(store, ruling, consequence.subject, JSON.stringify(consequence));
}

export function consequencesOf(store: Store, ruling: string): Consequence[] {
  return consequencesByRuling
    .all(store, ruling)
    .map(({ consequence }) => readJson(Consequence, consequence, `a consequence of ${ruling}`));
}
