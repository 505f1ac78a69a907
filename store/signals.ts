import type { Signal } from '../core/records/item.js';
import { signalCutoff } from './items.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';
import { SIGNAL_STANDS } from './undone-signals.js';

/** A group of signals with the same kind and text. `at` is the time of the newest. */
export interface DistinctSignal extends Signal {
  count: number;
}

const insert = query<[Stored<Signal>]>(
  'INSERT OR IGNORE INTO signals (item, kind, at, text, closes) VALUES (@item, @kind, @at, @text, @closes)',
);
// Repeats are grouped before any caller applies a limit, so that many repeats cannot hide older signals.
const distinct = query<[string, number], Stored<DistinctSignal>>(`
  SELECT item, kind, text, max(at) AS at, max(closes) AS closes, count(*) AS count
  FROM signals WHERE item = ? AND at <= ? AND ${SIGNAL_STANDS}
  GROUP BY kind, text ORDER BY max(at) DESC, max(n) DESC`);

const withNonTrackerSignals = query<[], { item: string }>(
  `SELECT DISTINCT item FROM signals INDEXED BY signals_from_outside_trackers WHERE kind <> 'tracker' AND ${SIGNAL_STANDS}`,
);

/** The items that have some signal other than their tracker's: a commit, a report, a note, a verdict or an answer. */
export function itemsWithNonTrackerSignals(store: Store): Set<string> {
  return new Set(withNonTrackerSignals.all(store).map(({ item }) => item));
}

/** Returns false if the same signal was already stored. */
export function addSignal(store: Store, { item, kind, at, text, closes }: Signal): boolean {
  return insert.run(store, { item, kind, at, text, closes: Number(closes) }) > 0;
}

/** An item's signals, newest first, without repeats. */
export function signalsOf(store: Store, item: string): DistinctSignal[] {
  return distinct.all(store, item, signalCutoff(store)).map((row) => ({ ...row, closes: row.closes === 1 }));
}
