import type { JobConfig } from '../config/jobs.js';
import { MINUTE } from '../time/duration.js';
import { type Schedule, slotsAfter } from '../time/schedule.js';
import type { Slot } from './slot.js';

/** A job's configuration, together with its state in the store. */
export interface Job {
  name: string;
  config: JobConfig;
  schedule: Schedule | null;
  paused: boolean;
  /** New slots are listed from this time: the last slot, or when the schedule took effect. */
  cursor: number;
  /** The last slot that ran, and has ended. */
  lastRun: Slot | null;
  /** If the last three slots were all missed, the time of the first of them. */
  missingSince: number | null;
}

/** Long enough for a `steward tick` that cron runs every five minutes. */
const OVERDUE_AFTER = 10 * MINUTE;

/** The time of the first slot that is not recorded yet. It is in the past if nothing has been running the job. */
export function nextSlot({ schedule, paused, cursor }: Job): number | null {
  return schedule && !paused ? slotsAfter(schedule, cursor).next().value : null;
}

export function overdueSince(job: Job, now: number): number | null {
  const due = nextSlot(job);
  return due !== null && now - due >= OVERDUE_AFTER ? due : null;
}
