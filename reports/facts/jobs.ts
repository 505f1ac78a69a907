import { makesCommissions } from '../../core/config/jobs.js';
import type { Attempt } from '../../core/records/attempt.js';
import { eventsOf } from '../../core/records/event.js';
import { overdueSince } from '../../core/records/job.js';
import { type Slot, type SlotResult, wentWrong } from '../../core/records/slot.js';
import { attemptAt, attemptsOf } from '../../store/attempts.js';
import { commissionFor } from '../../store/commissions.js';
import { getJob, type JobSettings, listJobs } from '../../store/jobs.js';
import { getSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { type Diagnosis, diagnosisOf } from './diagnosis.js';
import type { Span } from './span.js';

/** What happened to one job in a report's span. */
export interface JobFacts {
  name: string;
  gated: boolean;
  results: Record<SlotResult, number>;
  /** How many of a chore's runs had nothing to do, and how many made a change that the author had seen. */
  unchanged: number;
  repeated: number;
  /** A chore's results that had been waiting, and were withdrawn with none in their place. */
  withdrawn: string[];
  /** How many of its runs began late. */
  late: number;
  /** The last run that went wrong. It can be from before the span, if no run has passed since. */
  lastFault: { slot: Slot; attempt: Attempt | null; diagnosis: Diagnosis | null; recovered: boolean } | null;
  overdueSince: number | null;
  /** True if Steward started the job's last run, and that run had no sandbox. */
  unconfined: boolean;
}

export function gatherJobFacts(store: Store, settings: JobSettings, { events, isCurrent }: Span): JobFacts[] {
  const ended = eventsOf(events, 'slot.ended');
  const names = new Set([...listJobs(store, settings).map(({ name }) => name), ...ended.map(({ job }) => job)]);

  return [...names].map((name) => {
    const job = getJob(store, settings, name);
    const jobEnds = ended.filter((end) => end.job === name);
    const results = { passed: 0, failed: 0, unverified: 0, unknown: 0, missed: 0, skipped: 0 };
    for (const { result } of jobEnds) results[result] += 1;
    const { lastRun } = job;
    const faultySlot =
      isCurrent && lastRun && isFault(store, lastRun.id, lastRun.state)
        ? lastRun.id
        : jobEnds.findLast(({ slot, result }) => isFault(store, slot, result))?.slot;
    const attempt = faultySlot ? failedAttemptAt(store, faultySlot) : null;
    const commissions = makesCommissions(job.config)
      ? jobEnds.flatMap(({ slot }) => commissionFor(store, slot) ?? [])
      : [];
    const runs = jobEnds.filter(({ result }) => result !== 'missed' && result !== 'skipped');
    return {
      name,
      gated: job.config.gates.length > 0 || makesCommissions(job.config),
      results,
      unchanged: commissions.filter(({ state }) => state === 'unchanged').length,
      repeated: commissions.filter(({ carryOver }) => carryOver.chore?.repeats).length,
      withdrawn: commissions.flatMap(({ carryOver }) => carryOver.chore?.withdrew ?? []),
      late: runs.filter(({ slot }) => getSlot(store, slot).late).length,
      lastFault: faultySlot
        ? {
            slot: getSlot(store, faultySlot),
            attempt,
            diagnosis: attempt && diagnosisOf(store, attempt),
            recovered: lastRun?.state === 'passed',
          }
        : null,
      overdueSince: isCurrent ? overdueSince(job, store.clock.now()) : null,
      unconfined:
        jobEnds.length > 0 &&
        lastRun !== null &&
        lastRun.origin !== 'wrapped' &&
        attemptAt(store, lastRun.id)?.outcome?.containment === 'advisory',
    };
  });
}

/** A chore's unverified change is told as work, and so not as a fault too. */
function isFault(store: Store, slot: string, state: Slot['state']): boolean {
  return wentWrong(state) && !commissionFor(store, slot)?.carryOver.chore?.isMergeable;
}

/** A chore's failure is told with its job. The failure of a job's other commissions is told as work. */
function failedAttemptAt(store: Store, slot: string): Attempt | null {
  const commission = commissionFor(store, slot);
  if (!commission) return attemptAt(store, slot);
  return commission.carryOver.chore ? (attemptsOf(store, commission.id).at(-1) ?? null) : null;
}

export function runCount({ results }: JobFacts): number {
  return results.passed + results.failed + results.unverified + results.unknown;
}
