import { query } from './query.js';
import type { Store } from './store.js';

/** The tables whose row number is part of an id that people see. */
export const NUMBERED_TABLES = [
  'action_runs',
  'cards',
  'changes',
  'commissions',
  'findings',
  'handoffs',
  'items',
  'mandates',
  'merges',
  'notices',
  'reports',
  'rulings',
  'slots',
  'trials',
] as const;

/** SQL for a new row's number. It skips the numbers that were used by rows that a restore took away. */
export function nextNumber(table: (typeof NUMBERED_TABLES)[number]): string {
  return `1 + max(coalesce((SELECT max(n) FROM ${table}), 0), coalesce((SELECT n FROM used_numbers WHERE name = '${table}'), 0))`;
}

const raise = query<[string, number]>(
  'INSERT INTO used_numbers VALUES (?, ?) ON CONFLICT DO UPDATE SET n = max(n, excluded.n)',
);
const nextAttempt = query<[{ id: string }], { n: number }>(`
  SELECT 1 + max(coalesce((SELECT max(number) FROM attempts WHERE commission = @id), 0),
    coalesce((SELECT n FROM used_numbers WHERE name = @id), 0)) AS n`);
const generationAfterLast = query<[], { n: number }>(`
  SELECT 1 + max(coalesce((SELECT max(generation) FROM generations), 0),
    coalesce((SELECT n FROM used_numbers WHERE name = 'generations'), 0)) AS n`);

/** `name` is a table, or a commission's id for the numbers of its attempts. */
export function markNumberUsed(store: Store, name: string, n: number): void {
  raise.run(store, name, n);
}

export function nextAttemptNumber(store: Store, commission: string): number {
  return nextAttempt.one(store, { id: commission }).n;
}

/** Leaves the next `count` numbers of each table unused, and as many generations. */
export function skipNumbers(store: Store, count: number): void {
  store.write(() => {
    for (const table of NUMBERED_TABLES)
      store.db.prepare(`REPLACE INTO used_numbers VALUES ('${table}', ${nextNumber(table)} - 1 + ?)`).run(count);
    markNumberUsed(store, 'generations', nextGeneration(store) - 1 + count);
  });
}

export function nextGeneration(store: Store): number {
  return generationAfterLast.one(store).n;
}
