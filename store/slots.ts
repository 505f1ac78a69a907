import type { Slot, SlotResult } from '../core/records/slot.js';
import { ERA } from './clock/corrected-times.js';
import { record } from './events.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

type Row = Stored<Slot>;
export type NewSlot = Pick<Slot, 'job' | 'at' | 'origin' | 'late'>;

const SELECT = 'SELECT id, job, at, origin, late, state, note FROM slots';

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
// Given a bare "LIMIT ?", SQLite would prepare the statement again at each call.
const byJob = query<[string, number], Row>(`${SELECT} WHERE job = ? ORDER BY n DESC LIMIT +?`);
const latestMissed = query<[string, number], { at: number }>(`
  SELECT at FROM (SELECT * FROM slots WHERE job = ? ORDER BY n DESC LIMIT +?)
  WHERE state = 'missed' AND coalesce(era = ${ERA}, true) ORDER BY n`);
const open = query<[], Row>(`${SELECT} WHERE state IN ('waiting', 'running') ORDER BY n`);
const running = query<[], Row>(`${SELECT} WHERE state = 'running' ORDER BY n`);
const next = query<[number], Row>(`
  ${SELECT} WHERE n IN (SELECT min(n) FROM slots WHERE state = 'waiting' AND (? OR origin = 'manual') GROUP BY job) ORDER BY n`);
const lastRan = query<[string], Row>(
  `${SELECT} WHERE job = ? AND +state IN ('passed', 'failed', 'unverified', 'unknown') ORDER BY n DESC LIMIT 1`,
);
const lastRuns = query<[string, number], Row>(
  `${SELECT} WHERE job = ? AND +state IN ('passed', 'failed', 'unverified', 'unknown') ORDER BY n DESC LIMIT +?`,
);
const lastScheduled = query<[string], { at: number | null }>(
  `SELECT max(at) AS at FROM slots WHERE job = ? AND origin = 'schedule' AND era = ${ERA}`,
);
const lastOfAny = query<[string], { at: number }>('SELECT at FROM slots WHERE job = ? ORDER BY n DESC LIMIT 1');
const wrapped = query<[number], { job: string }>("SELECT DISTINCT job FROM slots WHERE origin = 'wrapped' AND at >= ?");
const countByJobAndState = query<[], { job: string; state: Slot['state']; n: number }>(
  'SELECT job, state, count(*) AS n FROM slots GROUP BY job, state',
);
const insert = query<[Stored<NewSlot>], { id: string }>(
  `INSERT INTO slots (n, job, at, origin, late, state, era)
  VALUES (${nextNumber('slots')}, @job, @at, @origin, @late, 'waiting', ${ERA}) RETURNING id`,
);
const updateState = query<[Slot['state'], string | null, string]>('UPDATE slots SET state = ?, note = ? WHERE id = ?');

const start = query<[number, string]>("UPDATE slots SET state = 'running', late = late OR ? WHERE id = ?");

function revive(row: Row): Slot {
  return { ...row, late: row.late === 1 };
}

export function getSlot(store: Store, id: string): Slot {
  return revive(byId.one(store, id));
}

export function findSlot(store: Store, id: string): Slot | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

/** A job's newest slots, oldest first. */
export function slotsOf(store: Store, job: string, limit = -1): Slot[] {
  return byJob.all(store, job, limit).map(revive).reverse();
}

/**
 * The times of the missed slots among a job's newest, oldest first. Those from before the clock last jumped are left out,
 * because they may never have been due.
 */
export function missedAmongLatest(store: Store, job: string, limit: number): number[] {
  return latestMissed.all(store, job, limit).map(({ at }) => at);
}

/** Every job's slots that are waiting or running, oldest first. */
export function openSlots(store: Store): Slot[] {
  return open.all(store).map(revive);
}

export function runningSlots(store: Store): Slot[] {
  return running.all(store).map(revive);
}

/** Each job's oldest waiting slot. If `scheduled` is false, only manual slots count. */
export function nextSlots(store: Store, scheduled: boolean): Slot[] {
  return next.all(store, Number(scheduled)).map(revive);
}

export function lastRunOf(store: Store, job: string): Slot | null {
  const row = lastRan.get(store, job);
  return row && revive(row);
}

/**
 * A wrapped job has no scheduled slots, so each of its runs counts as a slot. Scheduled slots from before the clock last
 * jumped are left out.
 */
export function lastSlotAt(store: Store, job: string, isWrapped: boolean): number | null {
  return (isWrapped ? lastOfAny : lastScheduled).get(store, job)?.at ?? null;
}

export function jobsWrappedSince(store: Store, since: number): string[] {
  return wrapped.all(store, since).map(({ job }) => job);
}

export function countSlots(store: Store): { job: string; state: Slot['state']; n: number }[] {
  return countByJobAndState.all(store);
}

/** Adds a waiting slot. Throws if the job already has a slot for the same scheduled time. */
export function addSlot(store: Store, slot: NewSlot): Slot {
  return store.write(() => {
    const { id } = insert.one(store, { ...slot, late: Number(slot.late) });
    record(store, { type: 'slot.due', job: slot.job, slot: id, origin: slot.origin, late: slot.late });
    return getSlot(store, id);
  });
}

export function markSlotRunning(store: Store, id: string, late: boolean): void {
  start.run(store, Number(late), id);
}

export function endSlot(store: Store, id: string, result: SlotResult, note: string | null): void {
  store.write(() => {
    updateState.run(store, result, note, id);
    record(store, { type: 'slot.ended', job: getSlot(store, id).job, slot: id, result, note });
  });
}

/** A job's newest slots that ran and have ended, oldest first. */
export function lastRunsOf(store: Store, job: string, limit: number): Slot[] {
  return lastRuns.all(store, job, limit).map(revive).reverse();
}
