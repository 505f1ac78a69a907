import type { Attempt } from '../../core/records/attempt.js';
import { eventsOf } from '../../core/records/event.js';
import { overdueSince } from '../../core/records/job.js';
import { type Slot, type SlotResult, wentWrong } from '../../core/records/slot.js';
import { attemptAt } from '../../store/attempts.js';
import { getJob, type JobSettings, listJobs } from '../../store/jobs.js';
import { getSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { type Diagnosis, diagnosisOf } from './diagnosis.js';
import type { Span } from './span.js';

/** What became of one job in a report's span. */
export interface JobFacts {
  name: string;
  gated: boolean;
  results: Record<SlotResult, number>;
  /** How many of its runs began late. */
  late: number;
  /** The last run that went wrong: in the span, or before it if none has passed since. */
  wrong: { slot: Slot; attempt: Attempt | null; diagnosis: Diagnosis | null; recovered: boolean } | null;
  overdueSince: number | null;
  /** Its last run had no sandbox, although Steward started it. */
  unconfined: boolean;
}

export function gatherJobFacts(store: Store, settings: JobSettings, { events, isCurrent }: Span): JobFacts[] {
  const ended = eventsOf(events, 'slot.ended');
  const names = new Set([...listJobs(store, settings).map(({ name }) => name), ...ended.map(({ job }) => job)]);

  return [...names].map((name) => {
    const job = getJob(store, settings, name);
    const own = ended.filter((end) => end.job === name);
    const results = { passed: 0, failed: 0, unverified: 0, unknown: 0, missed: 0, skipped: 0 };
    for (const { result } of own) results[result] += 1;
    const { lastRun } = job;
    const wrong =
      isCurrent && lastRun && wentWrong(lastRun.state)
        ? lastRun.id
        : own.findLast(({ result }) => wentWrong(result))?.slot;
    const attempt = wrong ? attemptAt(store, wrong) : null;
    return {
      name,
      gated: job.config.gates.length > 0 || job.config.brief !== undefined,
      results,
      late: own.filter(({ slot, result }) => result !== 'missed' && result !== 'skipped' && getSlot(store, slot).late)
        .length,
      wrong: wrong
        ? {
            slot: getSlot(store, wrong),
            attempt,
            diagnosis: attempt && diagnosisOf(store, attempt),
            recovered: lastRun?.state === 'passed',
          }
        : null,
      overdueSince: isCurrent ? overdueSince(job, store.clock.now()) : null,
      unconfined:
        own.length > 0 &&
        lastRun !== null &&
        lastRun.origin !== 'wrapped' &&
        attemptAt(store, lastRun.id)?.outcome?.containment === 'advisory',
    };
  });
}

export function runsOf({ results }: JobFacts): number {
  return results.passed + results.failed + results.unverified + results.unknown;
}
