import {
  type DetectorName,
  DISMISSED,
  type Finding,
  type FindingState,
  type Observation,
} from '../core/records/finding.js';
import type { Item } from '../core/records/item.js';
import { USUAL_PRIORITY } from '../core/records/item.js';
import { DAY } from '../core/time/duration.js';
import { horizon } from './items.js';
import { readJson, Strings } from './json.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

/** As much of an item as its finding is ranked and shown by. */
export type ItemBrief = Pick<Item, 'id' | 'ref' | 'title' | 'priority' | 'dueAt' | 'started' | 'source'> & {
  /** When Steward first met it. */
  seenAt: number;
};

const COLUMNS = `
  f.id, detector, key, item, about, class, f.state, since, upper_bound AS upperBound, because, card, commission,
  classified_by AS classifiedBy, snoozed_until AS snoozedUntil, found_at AS foundAt`;
const OPEN = `SELECT ${COLUMNS} FROM findings f WHERE +state <> 'resolved'`;

const unresolved = query<[], Stored<Finding>>(`${OPEN} ORDER BY n`);
const byDetector = query<[DetectorName], Stored<Finding>>(`${OPEN} AND detector = ? ORDER BY +n`);
const byCard = query<[string], Stored<Finding>>(`${OPEN} AND card = ? ORDER BY n`);
const byName = query<[{ name: string }], Stored<Finding>>(`${OPEN} AND (id = @name OR item = @name) ORDER BY n`);
/** By the number in the id, which saves a lookup for each of a hundred thousand rows. */
const ITS_ITEM = 'items.n = CAST(substr(item, 6) AS INTEGER)';

const WITH_ITEMS = `
  SELECT ${COLUMNS}, ref, title, priority, due_at AS dueAt, started, source, seen_at AS seenAt
  FROM findings f LEFT JOIN items ON ${ITS_ITEM}`;
type Joined = Stored<Finding> & Stored<Omit<ItemBrief, 'id'>>;

const withItems = query<[], Joined>(`${WITH_ITEMS} WHERE +f.state <> 'resolved' ORDER BY f.n`);
// Among quiet items that are alike in all else, the oldest ranks highest. So only the oldest few of each kind can get a card.
const contenders = query<[{ items: string; most: number; now: number }], Joined>(`
  WITH plain AS (
    SELECT f.n, row_number() OVER (
      PARTITION BY concat_ws(' ', class, ifnull(priority, ''), started, due_at + ${DAY} <= @now, found_at / ${DAY}, source)
      ORDER BY since) AS place
    FROM findings f JOIN items ON ${ITS_ITEM}
    WHERE @most > 0 AND +detector = 'silence' AND +f.state = 'queued' AND snoozed_until IS NULL AND item NOT IN (SELECT value FROM json_each(@items)))
  ${WITH_ITEMS} WHERE f.n IN (
    SELECT n FROM plain WHERE place <= @most
    UNION ALL SELECT n FROM findings WHERE +state <> 'resolved'
      AND (detector <> 'silence' OR state <> 'queued' OR snoozed_until IS NOT NULL OR item IN (SELECT value FROM json_each(@items))))
  ORDER BY f.n`);

const BASIS = "concat_ws(' ', substr(revision, 1, 12), parts, parts_closed, vanished_at)";
const unsettled = query<[{ horizon: number; quietBy: number }], { ids: string; open: number }>(`
  SELECT count(*) AS open, json_group_array(items.id) FILTER (WHERE NOT coalesce(
      since <= @quietBy AND classified_by = 'rules' AND basis = ${BASIS} AND depends_on = '[]'
      AND since = coalesce((SELECT max(at) FROM signals WHERE signals.item = items.id AND at <= @horizon), created_at)
      AND items.id NOT IN (SELECT item FROM signals INDEXED BY signals_from_outside_trackers WHERE kind <> 'tracker'), 0)) AS ids
  FROM items LEFT JOIN findings f ON detector = 'silence' AND key = items.id AND +f.state <> 'resolved'
  WHERE +items.state = 'open'`);
const mostPressing = query<[number], { id: string }>(`
  SELECT item AS id FROM findings f JOIN items ON ${ITS_ITEM} WHERE +detector = 'silence' AND +f.state <> 'resolved'
  ORDER BY coalesce(priority, ${USUAL_PRIORITY}), since DESC LIMIT ?`);
const openKeys = query<[DetectorName], { keys: string }>(
  "SELECT json_group_array(key) AS keys FROM findings WHERE detector = ? AND state <> 'resolved'",
);
const sightings = query<
  [DetectorName, string],
  { id: string; key: string; said: string; since: number; isStale: number | null }
>(`
  SELECT id, key, since, concat_ws(' ', class, upper_bound, classified_by, about, because) AS said,
    basis <> (SELECT ${BASIS} FROM items WHERE items.id = item) AS isStale
  FROM findings WHERE detector = ? AND +state <> 'resolved' AND key IN (SELECT value FROM json_each(?))`);
const total = query<[], { n: number }>(
  "SELECT count(*) AS n FROM findings WHERE state IN ('queued', 'carded', 'commissioned', 'snoozed')",
);
const tally = query<[DetectorName], { n: number }>(
  "SELECT count(*) AS n FROM findings WHERE state <> 'resolved' AND detector = ?",
);
const oldestUndecided = query<[], { at: number | null }>(
  "SELECT min(found_at) AS at FROM findings WHERE state = 'queued' AND item IS NOT NULL",
);
const upsert = query<[Stored<Required<Observation>> & { detector: DetectorName; now: number }]>(`
  INSERT INTO findings (detector, key, item, about, class, state, since, upper_bound, because, classified_by, found_at, basis)
  VALUES (@detector, @key, @item, @about, @class, 'queued', coalesce(@since, @now), @upperBound, @because, @classifiedBy, @now,
    (SELECT ${BASIS} FROM items WHERE id = @item))
  ON CONFLICT (detector, key) DO UPDATE SET
    class = @class, about = @about, upper_bound = @upperBound, because = @because, classified_by = @classifiedBy,
    basis = excluded.basis, since = coalesce(@since, iif(state = 'resolved', @now, since)),
    found_at = iif(state = 'resolved', @now, found_at), state = iif(state = 'resolved', 'queued', state)`);
const move = query<[FindingState, string | null, string]>(
  "UPDATE findings SET state = ?, card = ? WHERE id = ? AND state <> 'resolved'",
);
const resolve = query<[string]>(`
  UPDATE findings SET state = 'resolved', card = NULL, commission = NULL, snoozed_until = nullif(snoozed_until, ${DISMISSED}) WHERE id = ?`);
const snooze = query<[number, string]>(
  "UPDATE findings SET state = 'snoozed', card = NULL, snoozed_until = ? WHERE id = ?",
);
const order = query<[string, string]>(
  "UPDATE findings SET state = 'commissioned', card = NULL, commission = ? WHERE id = ?",
);
const wake = query<[{ name: string }]>('UPDATE findings SET snoozed_until = NULL WHERE item = @name OR id = @name');
const settle = query<[number | null, string]>(
  "UPDATE findings SET state = 'resolved', card = NULL, snoozed_until = ? WHERE item = ? AND +state <> 'resolved'",
);

function revive(row: Stored<Finding>): Finding {
  return { ...row, upperBound: row.upperBound === 1 };
}

export function openFindings(store: Store, detector?: DetectorName): Finding[] {
  return (detector ? byDetector.all(store, detector) : unresolved.all(store)).map(revive);
}

export function findingsOn(store: Store, card: string): Finding[] {
  return byCard.all(store, card).map(revive);
}

/** The open finding with this id, or those about the item that has it. */
export function findingsNamed(store: Store, name: string): Finding[] {
  return byName.all(store, { name }).map(revive);
}

export interface WithItem {
  finding: Finding;
  item: ItemBrief | null;
}

function withItem(row: Joined): WithItem {
  const { item: id, ref, title, priority, dueAt, started, source, seenAt } = row;
  return {
    finding: revive(row),
    item: id === null ? null : { id, ref, title, priority, dueAt, started: started === 1, source, seenAt },
  };
}

export function openFindingsWithItems(store: Store): WithItem[] {
  return withItems.all(store).map(withItem);
}

/** The open findings, less queued ones that `most` others outrank for certain and that are about none of `items`. */
export function contendingFindings(
  store: Store,
  most: number,
  items: readonly string[],
): { contenders: WithItem[]; behind: number } {
  const rows = contenders.all(store, { items: JSON.stringify(items), most, now: store.clock.now() });
  return { contenders: rows.map(withItem), behind: total.one(store).n - rows.length };
}

/**
 * The open items that must be read to tell whether they are quiet, and how many need not be: those of which nothing has
 * changed since they were found so. The `pressing` most pressing are read anyway.
 */
export function itemsToRead(store: Store, quietBy: number, pressing: number): { ids: string[]; stillQuiet: number } {
  const { ids, open } = unsettled.one(store, { horizon: horizon(store), quietBy });
  const all = new Set<string>([
    ...readJson(Strings, ids, 'the ids of the open items'),
    ...(pressing > 0 ? mostPressing.all(store, pressing) : []).map(({ id }) => id),
  ]);
  return { ids: [...all], stillQuiet: open - all.size };
}

export function countOpenFindings(store: Store, detector: DetectorName): number {
  return tally.one(store, detector).n;
}

/** When the finding was opened that has waited longest for a card. */
export function queuedSince(store: Store): number | null {
  return oldestUndecided.one(store).at;
}

/** Sets what a detector has just seen against its open findings: what is new or has changed, and what it no longer sees. `only` is the keys that it looked at, if not all. */
export function compareFindings(
  store: Store,
  detector: DetectorName,
  observations: readonly Observation[],
  only?: readonly string[],
): { changed: Observation[]; opened: number; gone: { id: string; key: string }[] } {
  const keys = only ? JSON.stringify(only) : openKeys.one(store, detector).keys;
  const known = new Map(sightings.all(store, detector, keys).map((row) => [row.key, row]));
  let opened = 0;
  const changed = observations.filter((seen) => {
    const before = known.get(seen.key);
    known.delete(seen.key);
    if (!before) opened += 1;
    const said = [seen.class, Number(seen.upperBound ?? false), seen.classifiedBy ?? 'rules', seen.about, seen.because]
      .filter((part) => part != null)
      .join(' ');
    return before?.said !== said || before.isStale === 1 || before.since !== (seen.since ?? before.since);
  });
  return { changed, opened, gone: [...known.values()] };
}

/** Opens a finding, brings an open one up to date, or reopens a resolved one under its old id. */
export function putFinding(store: Store, detector: DetectorName, seen: Observation): void {
  const { key, since, because, item = null, about = null, classifiedBy = 'rules', upperBound = false } = seen;
  upsert.run(store, {
    key,
    since,
    because,
    class: seen.class,
    item,
    about,
    classifiedBy,
    upperBound: Number(upperBound),
    detector,
    now: store.clock.now(),
  });
}

export function setFindingState(
  store: Store,
  id: string,
  state: Exclude<FindingState, 'resolved'>,
  card: string | null = null,
): void {
  move.run(store, state, card, id);
}

/** A dismissal ends with it, so that the same trouble is asked about if it comes back. */
export function resolveFinding(store: Store, id: string): void {
  resolve.run(store, id);
}

export function snoozeFinding(store: Store, id: string, until: number): void {
  snooze.run(store, until, id);
}

export function markCommissioned(store: Store, id: string, commission: string): void {
  order.run(store, commission, id);
}

/** Resolves an item's findings. One that comes back before `snoozedUntil` is not asked about. */
export function settleFindings(store: Store, item: string, snoozedUntil: number | null): void {
  settle.run(store, snoozedUntil, item);
}

/** Ends any snooze on a finding, or on an item's findings. */
export function wakeFindings(store: Store, name: string): void {
  wake.run(store, { name });
}
