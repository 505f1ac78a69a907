import type { JobConfig } from '../../core/config/jobs.js';
import { makesCommissions, UNCONFIGURED_JOB } from '../../core/config/jobs.js';
import type { Config } from '../../core/config/schema.js';
import type { JobOrder, SandboxMode } from '../../core/records/order.js';
import type { Slot } from '../../core/records/slot.js';
import { beginsLate } from '../../jobs/schedule/plan.js';
import { insertAttempt } from '../../store/attempts.js';
import { record } from '../../store/events.js';
import { configuredJob, isPaused } from '../../store/jobs.js';
import { endSlot, markSlotRunning, nextSlots, runningSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { HeldLease } from '../runtime/lease.js';
import { admitSlot } from './admit.js';
import type { Base } from './base.js';
import { currentBase } from './base.js';
import { commissionSlot } from './brief-jobs.js';

/** Jobs have their own capacity, so that a long commission cannot make a job late. */
export const MOST_JOBS_AT_ONCE = 8;

/** Starts the waiting slots, one at a time for each job. If `scheduled` is false, it starts only manual runs. */
export async function dispatchSlots(lease: HeldLease, root: string, config: Config, scheduled: boolean): Promise<void> {
  const { store } = lease;
  const waiting = nextSlots(store, scheduled);
  if (waiting.length === 0) return;
  // Only whether there is git matters here. A base that is missing must not hold up the other jobs.
  const base = waiting.some(({ job }) => makesCommissions(configuredJob(config, job)))
    ? await currentBase(root, undefined)
    : null;
  store.write(() => {
    const running = new Set(runningSlots(store).map(({ job }) => job));
    let room = MOST_JOBS_AT_ONCE - [...running].filter((job) => !makesCommissions(configuredJob(config, job))).length;
    let next: Slot[];
    let hasSkipped: boolean;
    do {
      next = nextSlots(store, scheduled);
      hasSkipped = false;
      for (const slot of next) {
        if (skipIfRefused(store, config, slot, running.has(slot.job), base)) hasSkipped = true;
      }
    } while (hasSkipped);
    for (const slot of next.filter(({ job }) => !running.has(job))) {
      const job = configuredJob(config, slot.job) ?? UNCONFIGURED_JOB;
      const { run } = job;
      if (makesCommissions(job)) {
        // A slot that arrived while git was running has no base yet, and waits for the next pass.
        if (base) commissionSlot(store, config, slot, job, base);
      } else if (run !== undefined && room > 0) {
        room -= 1;
        beginSlot(store, slot, { ...job, run }, config.sandbox, lease.generation);
      }
    }
  });
}

/** Skips a slot that may not run, and returns whether it did. A slot that must wait is admitted when its turn comes. */
function skipIfRefused(store: Store, config: Config, slot: Slot, mustWait: boolean, base: Base | null): boolean {
  const job = configuredJob(config, slot.job) ?? UNCONFIGURED_JOB;
  if ((job.run ?? job.brief) === undefined) {
    endSlot(store, slot.id, 'skipped', 'the job is no longer configured to run');
    return true;
  }
  if (slot.origin === 'schedule' && isPaused(store, slot.job, job)) {
    endSlot(store, slot.id, 'skipped', 'the job was paused');
    return true;
  }
  if (mustWait || (makesCommissions(job) && !base)) return false;
  return !admitSlot(store, slot, job, base);
}

export function beginSlot(
  store: Store,
  slot: Slot,
  { run, gates, reads, writes, discards, env, effects, timeout }: JobConfig & { run: string },
  sandbox: SandboxMode,
  generation: number | null,
): JobOrder {
  const identity = { attempt: `${slot.id}.1`, title: slot.job, job: slot.job, slot: slot.id, dueAt: slot.at };
  const order: JobOrder = {
    for: 'job',
    ...identity,
    sandbox,
    run,
    gates,
    reads,
    writes,
    discards,
    env,
    effects,
    timeoutMs: timeout,
  };
  store.write(() => {
    insertAttempt(store, order, 1, generation);
    markSlotRunning(store, slot.id, beginsLate(slot, store.clock.now()));
    record(store, { type: 'attempt.queued', attempt: order.attempt });
  });
  return order;
}
