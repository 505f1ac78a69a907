import { z } from 'zod';
import { CarryOver, COMMISSION_STATES, Terms } from '../core/records/commission.js';
import { ITEM_STATES, MovedBy } from '../core/records/item.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

const ItemState = z.enum(ITEM_STATES);
const CommissionState = z.enum(COMMISSION_STATES);

const ItemFields = z.object({ state: ItemState, movedAt: z.number().nullable(), movedBy: MovedBy.nullable() });
const CommissionFields = z.object({
  state: CommissionState,
  terms: Terms,
  carryOver: CarryOver,
  after: z.array(z.string()),
  attempts: z.number(),
});
const FindingFields = z.object({
  state: z.enum(['queued', 'carded', 'commissioned', 'snoozed', 'resolved']),
  card: z.string().nullable(),
  commission: z.string().nullable(),
  snoozedUntil: z.number().nullable(),
  item: z.string().nullable(),
  itemState: ItemState.nullable(),
});

/** `before` is null for a row that the ruling made. */
function rowChange<const Kind extends string, Fields extends z.ZodType>(kind: Kind, fields: Fields) {
  return z.object({ kind: z.literal(kind), subject: z.string(), before: fields.nullable(), after: fields });
}

const State = z.object({ state: z.string() });

/** A row that a ruling changed, as it was before and after. `watch-rows.ts` records these. */
export const Consequence = z.discriminatedUnion('kind', [
  rowChange('item', ItemFields),
  rowChange('commission', CommissionFields),
  rowChange('finding', FindingFields),
  rowChange('card', State),
  rowChange('slot', State),
  rowChange('sync-entry', State),
  rowChange('job', z.object({ paused: z.number() })),
  rowChange('signal', z.object({ item: z.string() })),
  rowChange('ruling-end', z.object({ how: z.string() })),
]);
export type Consequence = z.infer<typeof Consequence>;
export type ConsequenceOf<Kind extends Consequence['kind']> = Extract<Consequence, { kind: Kind }>;

/** What a store of format 1 holds: only as much as a veto needed. `sequel` is the carry-over from before the answer. */
const OldConsequence = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('item'), subject: z.string(), to: ItemState }),
  z.object({ kind: z.literal('commission'), subject: z.string(), state: CommissionState, sequel: CarryOver }),
]);
export type OldConsequence = z.infer<typeof OldConsequence>;

export const StoredConsequence = z.union([Consequence, OldConsequence]);
export type StoredConsequence = z.infer<typeof StoredConsequence>;

const byRuling = query<[string], { consequence: string }>(
  'SELECT consequence FROM consequences WHERE ruling = ? ORDER BY rowid',
);
const byRulingAndKind = query<[string, string], { consequence: string }>(
  "SELECT consequence FROM consequences WHERE ruling = ? AND consequence ->> 'kind' = ? ORDER BY rowid",
);

/** In the order in which the rows were first changed. With `kind`, only those of that kind are read. */
export function consequencesOf(store: Store, ruling: string, kind?: Consequence['kind']): StoredConsequence[] {
  const rows = kind ? byRulingAndKind.all(store, ruling, kind) : byRuling.all(store, ruling);
  return rows.map(({ consequence }) => readJson(StoredConsequence, consequence, `a consequence of ${ruling}`));
}

export function ofKind<Kind extends Consequence['kind']>(
  consequences: readonly StoredConsequence[],
  kind: Kind,
): ConsequenceOf<Kind>[] {
  return consequences.filter((each): each is ConsequenceOf<Kind> => each.kind === kind && 'after' in each);
}
