import type { DetectorName } from '../core/records/finding.js';
import { query } from './query.js';
import type { Store } from './store.js';

const withDueDate = query<[], { id: string; dueAt: number }>(
  "SELECT id, due_at AS dueAt FROM items WHERE +state = 'open' AND due_at IS NOT NULL AND vanished_at IS NULL ORDER BY n",
);
const newest = query<[DetectorName, string], { n: number | null }>(
  'SELECT max(n) AS n FROM findings WHERE detector = ? AND class IN (SELECT value FROM json_each(?))',
);

export function dueDates(store: Store): { id: string; dueAt: number }[] {
  return withDueDate.all(store);
}

/** The number of the latest finding of these classes, resolved or not. It rises only when something new is found. */
export function latestFindingNumber(store: Store, detector: DetectorName, classes: readonly string[]): number {
  return newest.one(store, detector, JSON.stringify(classes)).n ?? 0;
}
