import type { JobConfig } from '../core/config/jobs.js';
import type { Slot } from '../core/records/slot.js';
import { iso } from '../core/time/calendar.js';
import { SECOND } from '../core/time/duration.js';
import type { Due } from '../core/time/schedule.js';

const LATE_AFTER: number = 30 * SECOND;

/** How many missed slots `catchUp: all` makes up for. */
const MOST_CAUGHT_UP = 24;

export const STILL_RUNNING = 'an earlier run had not finished';
const NOT_RUNNING = 'Steward was not running, or the machine was asleep';

export interface Planned {
  at: number;
  late: boolean;
  /** Null for a slot that is to run. */
  passedOver: { result: 'missed' | 'skipped'; note: string } | null;
}

/** Whether a job may take on one more run, given its slots that are waiting or running. */
export function hasRoom({ overlap }: Pick<JobConfig, 'overlap'>, open: readonly Pick<Slot, 'state'>[]): boolean {
  return overlap === 'queue' ? open.every(({ state }) => state === 'running') : open.length === 0;
}

/** Decides what becomes of each slot that is due. `held` is why nothing may run, if that is so. */
export function planSlots(
  { slots, unlisted }: Due,
  now: number,
  job: Pick<JobConfig, 'catchUp' | 'overlap'>,
  open: readonly Pick<Slot, 'state'>[],
  held: string | null,
): Planned[] {
  const isLate = (at: number): boolean => now - at > LATE_AFTER;
  const wanted = slots
    .slice(job.catchUp === 'all' ? -MOST_CAUGHT_UP : -1)
    .filter((at) => job.catchUp !== 'skip' || !isLate(at));
  const obstacle = held ?? (hasRoom(job, open) ? null : STILL_RUNNING);

  const planned = slots.map((at): Planned => {
    const late = isLate(at);
    if (!wanted.includes(at)) return { at, late, passedOver: { result: 'missed', note: NOT_RUNNING } };
    // Behind a run that is in progress, only one may wait.
    const note = obstacle ?? (open.length > 0 && at !== wanted.at(-1) ? STILL_RUNNING : null);
    return { at, late, passedOver: note === null ? null : { result: 'skipped', note } };
  });
  if (unlisted === null) return planned;
  const note = `${NOT_RUNNING}. This stands for every slot until ${iso(slots[0] ?? now)}`;
  return [{ at: unlisted, late: true, passedOver: { result: 'missed', note } }, ...planned];
}

/** A slot that was on time may still have had to wait for room, or for the run before it. */
export function beginsLate({ origin, at }: Slot, now: number): boolean {
  return origin === 'schedule' && now - at > LATE_AFTER;
}
