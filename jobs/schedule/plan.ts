import type { JobConfig } from '../../core/config/jobs.js';
import type { Slot } from '../../core/records/slot.js';
import { iso } from '../../core/time/calendar.js';
import { SECOND } from '../../core/time/duration.js';
import type { DueSlots } from '../../core/time/schedule.js';

const LATE_AFTER: number = 30 * SECOND;

/** The maximum number of missed slots that `catchUp: all` runs. */
const MAX_CATCH_UP_SLOTS = 24;

export const STILL_RUNNING = 'an earlier run had not finished';
const NOT_RUNNING = 'Steward was not running, or the machine was asleep';

export interface PlannedSlot {
  at: number;
  late: boolean;
  /** Why the slot will not run. Null if it will run. */
  notRun: { result: 'missed' | 'skipped'; note: string } | null;
}

/** Whether a job may take on one more run, given its slots that are waiting or running. */
export function canAcceptRun({ overlap }: Pick<JobConfig, 'overlap'>, open: readonly Pick<Slot, 'state'>[]): boolean {
  return overlap === 'queue' ? open.every(({ state }) => state === 'running') : open.length === 0;
}

/** Decides whether each due slot runs. `blockedReason` is set when nothing may run at all. */
export function planSlots(
  { slots, unlisted }: DueSlots,
  now: number,
  job: Pick<JobConfig, 'catchUp' | 'overlap'>,
  open: readonly Pick<Slot, 'state'>[],
  blockedReason: string | null,
): PlannedSlot[] {
  const isLate = (at: number): boolean => now - at > LATE_AFTER;
  const wanted = slots
    .slice(job.catchUp === 'all' ? -MAX_CATCH_UP_SLOTS : -1)
    .filter((at) => job.catchUp !== 'skip' || !isLate(at));
  const skipReason = blockedReason ?? (canAcceptRun(job, open) ? null : STILL_RUNNING);

  const planned = slots.map((at): PlannedSlot => {
    const late = isLate(at);
    if (!wanted.includes(at)) return { at, late, notRun: { result: 'missed', note: NOT_RUNNING } };
    // Only one slot may wait behind a run that is in progress.
    const cannotWait = open.length > 0 && at !== wanted.at(-1);
    const note = skipReason ?? (cannotWait ? STILL_RUNNING : null);
    return { at, late, notRun: note === null ? null : { result: 'skipped', note } };
  });
  if (unlisted === null) return planned;
  const note = `${NOT_RUNNING}. This stands for every slot until ${iso(slots[0] ?? now)}`;
  return [{ at: unlisted, late: true, notRun: { result: 'missed', note } }, ...planned];
}

/** A slot that was created on time can still start late, after waiting for a free worker or for the previous run. */
export function beginsLate({ origin, at }: Slot, now: number): boolean {
  return origin === 'schedule' && now - at > LATE_AFTER;
}
