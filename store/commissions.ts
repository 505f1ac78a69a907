import { CarryOver, type Commission, type CommissionState, Terms } from '../core/records/commission.js';
import { DEFAULT_PRIORITY } from '../core/records/item.js';
import { readJson, Strings } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Commission>;
type NewCommission = Omit<Commission, 'id' | 'state'>;

// The column `occasion` holds the dedupe key, and `sequel` holds the carry-over.
const SELECT = `
  SELECT c.id, c.item, c.title, c.terms, c.state, c.urgent, c.spare, c.dependencies AS "after", c.owns_item AS ownsItem, c.created_at AS createdAt,
    c.origin, c.occasion AS dedupeKey, c.sequel AS carryOver
  FROM commissions c`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const byDedupeKey = query<[string], Row>(`${SELECT} WHERE occasion = ?`);
const byItem = query<[string], Row>(`${SELECT} WHERE item = ? ORDER BY n`);
const byStates = query<[string], Row>(`${SELECT} WHERE state IN (SELECT value FROM json_each(?)) ORDER BY n`);
const inDispatchOrder = query<[], Row>(`
  ${SELECT} JOIN items ON items.id = c.item WHERE c.state = 'queued'
  ORDER BY c.urgent DESC, c.spare, coalesce(items.priority, ${DEFAULT_PRIORITY}), c.n`);
const unmerged = query<[], Row>(
  `${SELECT} WHERE state IN ('passed', 'unverified') AND terms ->> 'kind' = 'change' AND origin <> 'trial' ORDER BY +n`,
);
const unmergedChores = query<[string], { id: string }>(`
  SELECT c.id FROM slots JOIN commissions c ON c.occasion = slots.id
  WHERE slots.job = ? AND c.terms ->> 'kind' = 'change' AND c.state NOT IN ('merged', 'unchanged') ORDER BY c.n`);
const countByState = query<[], { state: CommissionState; n: number }>(
  'SELECT state, count(*) AS n FROM commissions GROUP BY state',
);
const insert = query<[Stored<NewCommission>], { id: string }>(`
  INSERT INTO commissions (n, item, title, terms, state, urgent, spare, dependencies, owns_item, created_at, origin, occasion, sequel)
  VALUES (${nextNumber('commissions')}, @item, @title, @terms, 'queued', @urgent, @spare, @after, @ownsItem, @createdAt, @origin, @dedupeKey, @carryOver) RETURNING id`);
const updateCarryOver = query<[string, string]>('UPDATE commissions SET sequel = ? WHERE id = ?');
const updateCap = query<[number, string]>(
  "UPDATE commissions SET terms = json_set(terms, '$.cap', CAST(? AS INTEGER)) WHERE id = ?",
);
const queuedSpare = query<[], { n: number }>("SELECT n FROM commissions WHERE state = 'queued' AND spare LIMIT 1");
const updateTerms = query<[string, string]>('UPDATE commissions SET terms = ? WHERE id = ?');
const removeDedupeKey = query<[string]>('UPDATE commissions SET occasion = NULL WHERE id = ?');
const updateState = query<[CommissionState, string]>('UPDATE commissions SET state = ? WHERE id = ?');

function revive(row: Row): Commission {
  return {
    ...row,
    terms: readJson(Terms, row.terms, `the terms of ${row.id}`),
    after: readJson(Strings, row.after, `the dependencies of ${row.id}`),
    carryOver: readJson(CarryOver, row.carryOver, `the carry-over of ${row.id}`),
    urgent: row.urgent === 1,
    spare: row.spare === 1,
    ownsItem: row.ownsItem === 1,
  };
}

export function findCommission(store: Store, id: string): Commission | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

export function getCommission(store: Store, id: string): Commission {
  return revive(byId.one(store, id));
}

export function commissionsOf(store: Store, item: string): Commission[] {
  return byItem.all(store, item).map(revive);
}

export function commissionsIn(store: Store, states: readonly CommissionState[]): Commission[] {
  return byStates.all(store, JSON.stringify(states)).map(revive);
}

/** The queued commissions in dispatch order: urgent first and spare last, then by the item's priority, then by age. */
export function queuedCommissions(store: Store): Commission[] {
  return inDispatchOrder.all(store).map(revive);
}

export function countCommissions(store: Store): Record<CommissionState, number> {
  const counts = {
    queued: 0,
    running: 0,
    waiting: 0,
    passed: 0,
    failed: 0,
    unverified: 0,
    cancelled: 0,
    merged: 0,
    unchanged: 0,
  };
  for (const { state, n } of countByState.all(store)) counts[state] = n;
  return counts;
}

export function insertCommission(store: Store, commission: NewCommission): string {
  const { terms, after, urgent, ownsItem } = commission;
  return insert.one(store, {
    ...commission,
    terms: JSON.stringify(terms),
    after: JSON.stringify(after),
    carryOver: JSON.stringify(commission.carryOver),
    urgent: Number(urgent),
    spare: Number(commission.spare),
    ownsItem: Number(ownsItem),
  }).id;
}

export function setCommissionState(store: Store, id: string, state: CommissionState): void {
  updateState.run(store, state, id);
}

export function commissionFor(store: Store, dedupeKey: string): Commission | null {
  const row = byDedupeKey.get(store, dedupeKey);
  return row && revive(row);
}

export function setCarryOver(store: Store, id: string, carryOver: CarryOver): void {
  updateCarryOver.run(store, JSON.stringify(carryOver), id);
}

export function setCap(store: Store, id: string, cap: number): void {
  updateCap.run(store, cap, id);
}

/** The changes that could be merged, oldest first. */
export function unmergedChanges(store: Store): Commission[] {
  return unmerged.all(store).map(revive);
}

/** The commissions of a job's runs that tried to make a change and were not merged, oldest first. */
export function unmergedChoresOf(store: Store, job: string): string[] {
  return unmergedChores.all(store, job).map(({ id }) => id);
}

export function hasSpareWork(store: Store): boolean {
  return queuedSpare.get(store) !== null;
}

export function setTerms(store: Store, id: string, terms: Terms): void {
  updateTerms.run(store, JSON.stringify(terms), id);
}

export function clearDedupeKey(store: Store, id: string): void {
  removeDedupeKey.run(store, id);
}
