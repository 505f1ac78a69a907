import { nextSlot } from '../../core/records/job.js';
import { resultOf } from '../../core/records/slot.js';
import { iso } from '../../core/time/calendar.js';
import type { SlotDetails } from '../usecases/details.js';
import type { JobDetails } from '../usecases/jobs.js';
import { jobState } from './job-text.js';

export function slotJson(slot: SlotDetails): object {
  const { id, job, origin, late, state, note, commission } = slot;
  const attempt = slot.attempt ?? commission?.attempt;
  return {
    id,
    job,
    slot: iso(slot.at),
    origin,
    late,
    result: resultOf(slot),
    state,
    note,
    commission: commission?.id ?? null,
    reasons: attempt?.verdict?.reasons.map(({ code }) => code) ?? [],
    containment: attempt?.outcome?.containment ?? null,
    startedAt: iso(attempt?.startedAt ?? null),
    finishedAt: iso(attempt?.finishedAt ?? null),
  };
}

export function jobJson(job: JobDetails): object {
  const { name, schedule, paused, config, lastRun } = job;
  return {
    name,
    schedule: schedule?.cron ?? null,
    timezone: schedule?.zone ?? null,
    run: config.run ?? null,
    brief: config.brief ?? null,
    kind: config.kind ?? null,
    checks: config.checks ?? [],
    gates: config.gates,
    wrapped: config.wrapped,
    paused,
    running: job.isRunning,
    state: jobState(job),
    overdueSince: iso(job.overdueSince),
    missed: job.missed,
    next: iso(nextSlot(job)),
    last: lastRun && { slot: iso(lastRun.at), result: resultOf(lastRun), note: lastRun.note },
    scores: job.scores,
  };
}
