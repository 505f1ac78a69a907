import type { DetectorName, Finding, FindingState, Observation } from '../core/records/finding.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

const OPEN = `
  SELECT id, detector, key, item, class, state, since, upper_bound AS upperBound, because, card,
    snoozed_until AS snoozedUntil, found_at AS foundAt
  FROM findings WHERE state <> 'resolved'`;

const unresolved = query<[], Stored<Finding>>(`${OPEN} ORDER BY n`);
const byDetector = query<[DetectorName], Stored<Finding>>(`${OPEN} AND detector = ? ORDER BY n`);
const tally = query<[DetectorName], { n: number }>(
  "SELECT count(*) AS n FROM findings WHERE state <> 'resolved' AND detector = ?",
);
const upsert = query<[Stored<Observation> & { detector: DetectorName; now: number }]>(`
  INSERT INTO findings (detector, key, item, class, state, since, upper_bound, because, found_at)
  VALUES (@detector, @key, @item, @class, 'queued', @since, @upperBound, @because, @now)
  ON CONFLICT (detector, key) DO UPDATE SET class = @class, since = @since, upper_bound = @upperBound,
    because = @because, found_at = iif(state = 'resolved', @now, found_at),
    state = iif(state = 'resolved', 'queued', state)`);
const carded = query<[string, string], { since: number }>('SELECT since FROM findings WHERE item = ? AND card = ?');
const move = query<[FindingState, string | null, string]>('UPDATE findings SET state = ?, card = ? WHERE id = ?');
const wake = query<[string]>('UPDATE findings SET snoozed_until = NULL WHERE item = ?');
const settle = query<[number | null, string]>(
  "UPDATE findings SET state = 'resolved', card = NULL, snoozed_until = ? WHERE item = ? AND state <> 'resolved'",
);

export function openFindings(store: Store, detector?: DetectorName): Finding[] {
  return (detector ? byDetector.all(store, detector) : unresolved.all(store)).map((row) => ({
    ...row,
    upperBound: row.upperBound === 1,
  }));
}

export function countOpenFindings(store: Store, detector: DetectorName): number {
  return tally.one(store, detector).n;
}

/** When the trouble began that put an item on a card. Null if it is no longer on it. */
export function cardedSince(store: Store, item: string, card: string): number | null {
  return carded.get(store, item, card)?.since ?? null;
}

/** Opens a finding, brings an open one up to date, or reopens a resolved one under its old id. */
export function putFinding(store: Store, detector: DetectorName, seen: Observation): void {
  upsert.run(store, { ...seen, upperBound: Number(seen.upperBound), detector, now: store.clock.now() });
}

export function setFindingState(store: Store, id: string, state: FindingState, card: string | null = null): void {
  move.run(store, state, card, id);
}

/** Resolves an item's findings. One that comes back before `snoozedUntil` is not asked about. */
export function settleFindings(store: Store, item: string, snoozedUntil: number | null): void {
  settle.run(store, snoozedUntil, item);
}

/** Ends any snooze on an item's findings. */
export function wakeFindings(store: Store, item: string): void {
  wake.run(store, item);
}
