import type { Backlog } from '../core/records/finding.js';
import { DEFAULT_PRIORITY, type ItemState } from '../core/records/item.js';
import { countItems, signalCutoff } from './items.js';
import { query } from './query.js';
import type { Store } from './store.js';
import { SIGNAL_STANDS } from './undone-signals.js';

const QUIET = `FROM findings f JOIN items ON items.n = CAST(substr(item, 6) AS INTEGER)
  WHERE +detector = 'silence' AND +f.state <> 'resolved'`;

type QuietCounts = Omit<Backlog, ItemState | 'undated' | 'oldestMs' | 'oldestIsBound'>;

// In a query with min(), SQLite takes a bare column from the row that has the minimum.
const quietCounts = query<[], QuietCounts & { since: number | null; bound: number | null }>(`
  SELECT count(*) AS quiet, total(class = 'looks-finished') AS "looks-finished",
    total(class = 'waiting-on-author') AS "waiting-on-author", total(class = 'stalled') AS stalled,
    total(started) AS started, total(priority < ${DEFAULT_PRIORITY}) AS urgent, total(upper_bound) AS upperBounds,
    total(classified_by = 'model') AS byModel, total(f.state = 'carded') AS carded, total(f.state = 'queued') AS queued,
    total(f.state = 'snoozed') AS snoozed, min(since) AS since, upper_bound AS bound ${QUIET}`);
const undated = query<[number], { n: number }>(`
  SELECT count(*) AS n FROM items WHERE +state = 'open' AND dated_by = 'first-seen'
  AND NOT EXISTS (SELECT 1 FROM signals WHERE item = items.id AND at <= ? AND ${SIGNAL_STANDS})`);
const newlyQuiet = query<[number], { n: number }>(
  "SELECT count(*) AS n FROM findings WHERE +detector = 'silence' AND +state <> 'resolved' AND found_at > ?",
);

export function countBacklog(store: Store): Backlog {
  const { since, bound, ...counts } = quietCounts.one(store);
  const now = store.clock.now();
  return {
    ...countItems(store),
    undated: undated.one(store, signalCutoff(store)).n,
    ...counts,
    oldestMs: Math.max(0, now - (since ?? now)),
    oldestIsBound: bound === 1,
  };
}

export function countQuietSince(store: Store, at: number): number {
  return newlyQuiet.one(store, at).n;
}
