import { Base } from '../core/records/order.js';
import { type Cell, type Trial, type TrialCorrection, TrialPlan } from '../core/records/trial.js';
import { readJson } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type NewTrial = Omit<Trial, 'id' | 'replacedBy'>;

const LATER = 'SELECT id FROM trials later WHERE later.name = t.name AND later.n > t.n ORDER BY later.n LIMIT 1';
const SELECT = `SELECT t.id, name, plan, item, base, last_entry AS lastEntry, at, (${LATER}) AS replacedBy FROM trials t`;
const every = query<[], Stored<Trial>>(`${SELECT} ORDER BY n`);
const byName = query<[{ name: string }], Stored<Trial>>(
  `${SELECT} WHERE @name IN (t.id, name, CAST(n AS TEXT)) ORDER BY n DESC LIMIT 1`,
);
const byCell = query<[string], Stored<Trial>>(`${SELECT} JOIN cells ON trial = t.id WHERE commission = ?`);
const ended = query<[], Stored<Trial>>(`
  ${SELECT} WHERE NOT EXISTS (SELECT 1 FROM reports WHERE occasion = t.id) AND NOT EXISTS (${LATER})
  AND NOT EXISTS (SELECT 1 FROM cells JOIN commissions c ON c.id = commission WHERE trial = t.id AND state IN ('queued', 'running', 'waiting'))`);
const cells = query<[string], Cell>('SELECT commission, task, round, arm FROM cells WHERE trial = ? ORDER BY rowid');
const corrections = query<[string], TrialCorrection>(
  'SELECT text, voids, at FROM trial_corrections WHERE trial = ? ORDER BY n',
);
const register = query<[Stored<NewTrial>], { id: string }>(`
  INSERT INTO trials (n, name, plan, item, base, last_entry, at) VALUES (${nextNumber('trials')}, @name, @plan, @item, @base, @lastEntry, @at) RETURNING id`);
const insertCellRow = query<[Cell & { trial: string }]>(
  'INSERT INTO cells VALUES (@commission, @trial, @task, @round, @arm)',
);
const insertCorrection = query<[TrialCorrection & { trial: string }]>(
  'INSERT INTO trial_corrections (trial, text, voids, at) VALUES (@trial, @text, @voids, @at)',
);

function revive(row: Stored<Trial>): Trial {
  return {
    ...row,
    plan: readJson(TrialPlan, row.plan, `the plan of ${row.id}`),
    base: readJson(Base, row.base, `the base of ${row.id}`),
  };
}

export function listTrials(store: Store): Trial[] {
  return every.all(store).map(revive);
}

/** Finds a trial by its id, its number or its name. A name gives the latest registration. */
export function findTrial(store: Store, name: string): Trial | null {
  return byName.all(store, { name }).map(revive)[0] ?? null;
}

export function trialOfCell(store: Store, commission: string): Trial | null {
  return byCell.all(store, commission).map(revive)[0] ?? null;
}

/** The trials whose cells have all ended, and that have no report yet. */
export function unpublishedTrials(store: Store): Trial[] {
  return ended.all(store).map(revive);
}

/** A trial's cells, in the order that they run. */
export function cellsOf(store: Store, trial: string): Cell[] {
  return cells.all(store, trial);
}

export function correctionsOf(store: Store, trial: string): TrialCorrection[] {
  return corrections.all(store, trial);
}

export function insertTrial(store: Store, trial: NewTrial): string {
  return register.one(store, { ...trial, plan: JSON.stringify(trial.plan), base: JSON.stringify(trial.base) }).id;
}

export function insertCell(store: Store, trial: string, cell: Cell): void {
  insertCellRow.run(store, { ...cell, trial });
}

export function appendTrialCorrection(store: Store, trial: string, correction: TrialCorrection): void {
  insertCorrection.run(store, { ...correction, trial });
}
