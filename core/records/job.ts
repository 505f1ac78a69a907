import type { JobConfig } from '../config/jobs.js';
import { MINUTE } from '../time/duration.js';
import { type Schedule, slotsAfter } from '../time/schedule.js';
import type { Slot } from './slot.js';

/** A job as it stands: what the configuration says of it, and what the record does. */
export interface Job {
  name: string;
  config: JobConfig;
  schedule: Schedule | null;
  paused: boolean;
  /** Its slots are listed from here: the last one, or when the schedule took effect. */
  cursor: number;
  /** The last slot that ran, and has ended. */
  lastRun: Slot | null;
  /** If its last three slots were all missed: the time of the first. */
  missingSince: number | null;
}

/** Long enough for a `steward tick` that cron runs every five minutes. */
const OVERDUE_AFTER = 10 * MINUTE;

/** Its first slot that is not on record. That lies in the past if nothing has been running it. */
export function nextSlot({ schedule, paused, cursor }: Job): number | null {
  return schedule && !paused ? slotsAfter(schedule, cursor).next().value : null;
}

export function overdueSince(job: Job, now: number): number | null {
  const due = nextSlot(job);
  return due !== null && now - due >= OVERDUE_AFTER ? due : null;
}
