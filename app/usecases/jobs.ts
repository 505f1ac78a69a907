import type { Config } from '../../core/config/schema.js';
import { StewardError } from '../../core/errors.js';
import type { Job } from '../../core/records/job.js';
import type { Slot } from '../../core/records/slot.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { clip } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';
import { slotsAfter } from '../../core/time/schedule.js';
import { CONFIG_FILE } from '../../core/workspace.js';
import { commissionFor } from '../../store/commissions.js';
import { configuredJob, getJob, listJobs, loadJobs, setPaused } from '../../store/jobs.js';
import { findSlot, runningSlots, slotsOf } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Session } from '../session.js';
import type { SlotDetails } from './details.js';
import { slotDetails } from './details.js';
import { type RecentRuns, recentRuns } from './job-runs.js';

export interface JobDetails extends Job, RecentRuns {
  isRunning: boolean;
  /** True if its run's commission waits on a card. */
  waitsForAnswer: boolean;
}

function jobDetails(store: Store, job: Job): JobDetails {
  const running = runningSlots(store).filter((slot) => slot.job === job.name);
  const waitsForAnswer = running.some(({ id }) => commissionFor(store, id)?.state === 'waiting');
  return { ...job, isRunning: running.length > 0, waitsForAnswer, ...recentRuns(store, job) };
}

/** Finds a job that is configured or that has run before. Throws if there is none. */
export function resolveJob(store: Store, config: Config, name: string): Job {
  if (configuredJob(config, name) || slotsOf(store, name, 1).length > 0) return getJob(store, config, name);
  const names = listJobs(store, config).map((job) => job.name);
  const hint =
    names.length > 0
      ? `There ${names.length > 1 ? 'are' : 'is'} ${someOf(names, 8)}`
      : `Jobs are listed under "jobs" in ${CONFIG_FILE}`;
  throw new StewardError('not-found', `There is no job "${clip(name, 64)}". ${hint}.`);
}

export function list(session: Session): JobDetails[] {
  const { store, config } = session.read();
  return listJobs(store, config).map((job) => jobDetails(store, job));
}

/** The next times that a job is due. */
export function nextTimes(
  session: Session,
  name: string,
  count: number,
): { times: number[]; zone: string; isPaused: boolean } {
  const { store, config } = session.read();
  const { schedule, paused } = resolveJob(store, config, name);
  if (!schedule) throw new StewardError('usage', `${name} has no schedule.`);
  const upcoming = slotsAfter(schedule, store.clock.now());
  const times = Array.from({ length: count }, () => upcoming.next().value);
  return { times, zone: schedule.zone, isPaused: paused };
}

/** A job with `limit` of its slots, oldest first, without the newest `skip`. `earlier` counts the slots before them. */
export function history(
  session: Session,
  name: string,
  limit = Number.POSITIVE_INFINITY,
  skip = 0,
): { job: JobDetails; slots: SlotDetails[]; earlier: number } {
  const { store, config } = session.read();
  const job = jobDetails(store, resolveJob(store, config, name));
  const all = slotsOf(store, name);
  const end = Math.max(0, all.length - skip);
  const earlier = Math.max(0, end - limit);
  const slots = all.slice(earlier, end).map((slot) => slotDetails(store, slot));
  return { job, slots: redacted(session, slots), earlier };
}

export function showSlot(session: Session, name: string, id: string): SlotDetails {
  const { store, config } = session.read();
  const job = resolveJob(store, config, name);
  const slot = findSlot(store, id);
  if (slot?.job !== job.name) throw new StewardError('not-found', `${job.name} has no run "${clip(id, 60)}".`);
  return redacted(session, slotDetails(store, slot));
}

export function lastRun(session: Session, job: Job): SlotDetails | null {
  return job.lastRun && redacted(session, slotDetails(session.read().store, job.lastRun));
}

/** What a job runs: its command or its brief. */
export function commandOf(session: Session, { config }: Job): string | undefined {
  return redacted(session, config.run ?? config.brief);
}

/** Output can hold a value that became a secret after it was stored. */
function redacted<Value>({ workspace }: Session, value: Value): Value {
  return redactorFor(workspace.root).redactAll(value);
}

/** The oldest first. */
export function latestSlots(session: Session, name: string, limit: number): Slot[] {
  return slotsOf(session.read().store, name, limit);
}

export function pause(session: Session, name: string, paused: boolean): { job: JobDetails; changed: boolean } {
  resolveJob(session.read().store, session.config, name);
  if (!configuredJob(session.config, name))
    throw new StewardError('usage', `${name} is not in ${CONFIG_FILE}, so Steward does not schedule it.`);
  const { store, config } = session.write();
  const changed = store.write(() => {
    loadJobs(store, config);
    return setPaused(store, name, paused);
  });
  return { job: jobDetails(store, getJob(store, config, name)), changed };
}
