/** An accepted plan has no table. The dedupe key of each step's first commission holds the step's place. */

import { type StepPlace, stepPlaceIn } from '../core/records/plan.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface StoredStep extends StepPlace {
  item: string;
  /** The step's first commission. */
  commission: string;
}

type Row = Pick<StoredStep, 'item' | 'commission'> & { key: string };

const SELECT = 'SELECT id AS "commission", item, occasion AS "key" FROM commissions';

// "0" is the character after "/", so this reads one range of the index on the key.
const underKey = query<[{ key: string }], Row>(
  `${SELECT} WHERE occasion > @key || '/' AND occasion < @key || '0' ORDER BY n`,
);
const ofItem = query<[string], Row>(`${SELECT} WHERE item = ? AND +occasion GLOB 'step/*'`);
const withOpenWork = query<[], { parent: string }>(`
  WITH steps AS (
    SELECT item, substr(occasion, 6, instr(substr(occasion, 6), '/') - 1) AS parent
    FROM commissions WHERE occasion > 'step/' AND occasion < 'step0'
  )
  SELECT parent FROM steps JOIN items ON items.id IN (steps.item, steps.parent)
  WHERE items.state = 'open' GROUP BY parent ORDER BY max(items.n) DESC`);
const planners = query<[], { id: string }>(`
  SELECT id FROM commissions c WHERE state = 'passed' AND terms ->> 'kind' = 'plan' ORDER BY +n`);
const updateDependencies = query<[string, string]>('UPDATE commissions SET dependencies = ? WHERE id = ?');

function revive(rows: readonly Row[]): StoredStep[] {
  return rows.flatMap(({ key, item, commission }) => {
    const place = stepPlaceIn(key);
    return place ? { ...place, item, commission } : [];
  });
}

/** The steps of the last plan that was accepted for an item, by number. */
export function stepsOfItem(store: Store, parent: string): StoredStep[] {
  const steps = revive(underKey.all(store, { key: `step/${parent}` }));
  return steps.filter(({ plan }) => plan === steps.at(-1)?.plan).sort((a, b) => a.number - b.number);
}

/** The step that an item was made for. Null if it is not a step. */
export function stepOfItem(store: Store, item: string): StoredStep | null {
  return revive(ofItem.all(store, item))[0] ?? null;
}

/** The planned items that are open or have an open step, the newest first. */
export function itemsWithOpenPlans(store: Store): string[] {
  return withOpenWork.all(store).map(({ parent }) => parent);
}

export function setDependencies(store: Store, commission: string, after: readonly string[]): void {
  updateDependencies.run(store, JSON.stringify(after), commission);
}

/** The commissions that have made a valid plan, which the author has not declined. */
export function passedPlanners(store: Store): string[] {
  return planners.all(store).map(({ id }) => id);
}
