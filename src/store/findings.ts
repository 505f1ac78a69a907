import {
  type DetectorName,
  DISMISSED,
  type Finding,
  type FindingState,
  type Observation,
} from '../core/records/finding.js';
import type { Item } from '../core/records/item.js';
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
const byDetector = query<[DetectorName], Stored<Finding>>(`${OPEN} AND detector = ? ORDER BY n`);
const byCard = query<[string], Stored<Finding>>(`${OPEN} AND card = ? ORDER BY n`);
const byName = query<[{ name: string }], Stored<Finding>>(`${OPEN} AND (id = @name OR item = @name) ORDER BY n`);
const withItems = query<[], Stored<Finding> & Stored<Omit<ItemBrief, 'id'>>>(`
  SELECT ${COLUMNS}, ref, title, priority, due_at AS dueAt, started, source, seen_at AS seenAt
  FROM findings f LEFT JOIN items ON items.id = item WHERE +f.state <> 'resolved' ORDER BY f.n`);
const sightings = query<[DetectorName], { id: string; key: string; said: string; since: number }>(`
  SELECT id, key, since, concat_ws(' ', class, upper_bound, classified_by, about, because) AS said
  FROM findings WHERE +state <> 'resolved' AND detector = ?`);
const tally = query<[DetectorName], { n: number }>(
  "SELECT count(*) AS n FROM findings WHERE state <> 'resolved' AND detector = ?",
);
const oldestUndecided = query<[], { at: number | null }>(
  "SELECT min(found_at) AS at FROM findings WHERE state = 'queued' AND item IS NOT NULL",
);
const upsert = query<[Stored<Required<Observation>> & { detector: DetectorName; now: number }]>(`
  INSERT INTO findings (detector, key, item, about, class, state, since, upper_bound, because, classified_by, found_at)
  VALUES (@detector, @key, @item, @about, @class, 'queued', coalesce(@since, @now), @upperBound, @because, @classifiedBy, @now)
  ON CONFLICT (detector, key) DO UPDATE SET
    class = @class, about = @about, upper_bound = @upperBound, because = @because, classified_by = @classifiedBy,
    since = coalesce(@since, iif(state = 'resolved', @now, since)),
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

export function openFindingsWithItems(store: Store): { finding: Finding; item: ItemBrief | null }[] {
  return withItems.all(store).map((row) => {
    const { item: id, ref, title, priority, dueAt, started, source, seenAt } = row;
    return {
      finding: revive(row),
      item: id === null ? null : { id, ref, title, priority, dueAt, started: started === 1, source, seenAt },
    };
  });
}

export function countOpenFindings(store: Store, detector: DetectorName): number {
  return tally.one(store, detector).n;
}

/** When the finding was opened that has waited longest for a card. */
export function queuedSince(store: Store): number | null {
  return oldestUndecided.one(store).at;
}

/** Sets what a detector has just seen against its open findings: what is new or has changed, and what it no longer sees. */
export function compareFindings(
  store: Store,
  detector: DetectorName,
  observations: readonly Observation[],
): { changed: Observation[]; opened: number; gone: { id: string; key: string }[] } {
  const known = new Map(sightings.all(store, detector).map((row) => [row.key, row]));
  let opened = 0;
  const changed = observations.filter((seen) => {
    const before = known.get(seen.key);
    known.delete(seen.key);
    if (!before) opened += 1;
    const said = [seen.class, Number(seen.upperBound ?? false), seen.classifiedBy ?? 'rules', seen.about, seen.because]
      .filter((part) => part != null)
      .join(' ');
    return before?.said !== said || before.since !== (seen.since ?? before.since);
  });
  return { changed, opened, gone: [...known.values()] };
}

/** Opens a finding, brings an open one up to date, or reopens a resolved one under its old id. */
export function putFinding(store: Store, detector: DetectorName, seen: Observation): void {
  const { item = null, about = null, classifiedBy = 'rules', upperBound = false } = seen;
  upsert.run(store, {
    ...seen,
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
