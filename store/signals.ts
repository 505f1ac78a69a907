import type { Signal } from '../core/records/item.js';
import { horizon } from './items.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

/** Signals that say the same thing, as one: the time of the newest, and how many there were. */
export interface DistinctSignal extends Signal {
  count: number;
}

const insert = query<[Stored<Signal>]>(
  'INSERT OR IGNORE INTO signals (item, kind, at, text, closes) VALUES (@item, @kind, @at, @text, @closes)',
);
// Repeats are folded here, before any caller applies a limit, so that a run of them cannot hide what lies behind it.
const distinct = query<[string, number], Stored<DistinctSignal>>(`
  SELECT item, kind, text, max(at) AS at, max(closes) AS closes, count(*) AS count
  FROM signals WHERE item = ? AND at <= ? GROUP BY kind, text ORDER BY max(at) DESC, max(n) DESC`);

const spokenOf = query<[], { item: string }>(
  "SELECT DISTINCT item FROM signals INDEXED BY signals_from_outside_trackers WHERE kind <> 'tracker'",
);

/** The items that have some signal other than their tracker's: a commit, a report, a note, a verdict or an answer. */
export function itemsSpokenOf(store: Store): Set<string> {
  return new Set(spokenOf.all(store).map(({ item }) => item));
}

/** False if this very signal was already there. */
export function addSignal(store: Store, { item, kind, at, text, closes }: Signal): boolean {
  return insert.run(store, { item, kind, at, text, closes: Number(closes) }) > 0;
}

/** An item's signals, newest first, each said once. */
export function signalsOf(store: Store, item: string): DistinctSignal[] {
  return distinct.all(store, item, horizon(store)).map((row) => ({ ...row, closes: row.closes === 1 }));
}
