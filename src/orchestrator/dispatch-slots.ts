import type { JobConfig } from '../core/config/jobs.js';
import type { Config } from '../core/config/schema.js';
import type { JobOrder, SandboxMode } from '../core/records/order.js';
import type { Slot } from '../core/records/slot.js';
import { insertAttempt } from '../store/attempts.js';
import { record } from '../store/events.js';
import { configuredJob, getJob } from '../store/jobs.js';
import { endSlot, markSlotRunning, openSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { admitSlot } from './admit-work.js';
import { currentBase } from './base.js';
import { commissionSlot } from './brief-jobs.js';
import type { Tenure } from './lease.js';

/** Jobs have room of their own, so that a long commission cannot make one late. */
export const MOST_JOBS_AT_ONCE = 8;

/** Starts the slots that are waiting, one at a time for each job. Without `scheduled`, only those asked for by hand. */
export async function dispatchSlots(tenure: Tenure, root: string, config: Config, scheduled: boolean): Promise<void> {
  const { store } = tenure;
  const isWanted = ({ state, origin }: Slot): boolean => state === 'waiting' && (scheduled || origin === 'manual');
  const wanted = openSlots(store).filter(isWanted);
  if (wanted.length === 0) return;
  const base = wanted.some(({ job }) => configuredJob(config, job)?.brief) ? await currentBase(root) : null;
  store.write(() => {
    const open = openSlots(store);
    const running = new Set(open.flatMap(({ job, state }) => (state === 'running' ? job : [])));
    let room = MOST_JOBS_AT_ONCE - [...running].filter((job) => !configuredJob(config, job)?.brief).length;
    for (const slot of open.filter(isWanted)) {
      const { config: job, paused } = getJob(store, config, slot.job);
      const { run, brief } = job;
      if ((run ?? brief) === undefined) endSlot(store, slot.id, 'skipped', 'the job is no longer configured to run');
      else if (paused && slot.origin === 'schedule') endSlot(store, slot.id, 'skipped', 'the job was paused');
      else if (running.has(slot.job) || !admitSlot(store, slot, job, base)) continue;
      else if (brief !== undefined && base) {
        commissionSlot(store, config, slot, { ...job, brief }, base);
        running.add(slot.job);
      } else if (run !== undefined && room > 0) {
        beginSlot(store, slot, { ...job, run }, config.sandbox, tenure.generation);

        running.add(slot.job);
        room -= 1;
      }
    }
  });
}

export function beginSlot(
  store: Store,
  slot: Slot,
  { run, gates, reads, writes, env, effects, timeout }: JobConfig & { run: string },
  sandbox: SandboxMode,
  generation: number | null,
): JobOrder {
  const about = { attempt: `${slot.id}.1`, title: slot.job, job: slot.job, slot: slot.id, dueAt: slot.at };
  const order: JobOrder = {
    for: 'job',
    ...about,
    sandbox,
    run,
    gates,
    reads,
    writes,
    env,
    effects,
    timeoutMs: timeout,
  };
  store.write(() => {
    insertAttempt(store, order, 1, generation);
    markSlotRunning(store, slot.id);
    record(store, { type: 'attempt.queued', attempt: order.attempt });
  });
  return order;
}
