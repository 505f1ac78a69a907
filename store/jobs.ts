import { type JobConfig, UNCONFIGURED_JOB } from '../core/config/jobs.js';
import type { Config } from '../core/config/schema.js';
import type { Job } from '../core/records/job.js';
import { DAY } from '../core/time/duration.js';
import { record } from './events.js';
import { query, type Stored } from './query.js';
import { jobsWrappedSince, lastRunOf, lastSlotAt, missedAmongLatest } from './slots.js';
import type { Store } from './store.js';

export type JobSettings = Pick<Config, 'jobs' | 'timezone'>;

/** The state of a job that is kept between loads of the configuration. */
interface JobState {
  name: string;
  schedule: string | null;
  /** No slot before this time needs to run. */
  since: number;
  paused: boolean;
  pausedInConfig: boolean;
}

/** A wrapped job that is not in the configuration stays listed for this long after its last run. */
const WRAPPED_LISTED_FOR = 35 * DAY;

const SELECT = 'SELECT name, schedule, since, paused, paused_in_config AS pausedInConfig FROM jobs';
const byName = query<[string], Stored<JobState>>(`${SELECT} WHERE name = ?`);
const names = query<[], { name: string }>('SELECT name FROM jobs');
const replace = query<[Stored<JobState>]>(
  'REPLACE INTO jobs VALUES (@name, @schedule, @since, @paused, @pausedInConfig)',
);
const remove = query<[string]>('DELETE FROM jobs WHERE name = ?');
const resetSince = query<[number]>('UPDATE jobs SET since = ?');

function findJobState(store: Store, name: string): JobState | null {
  const row = byName.get(store, name);
  return row && { ...row, paused: row.paused === 1, pausedInConfig: row.pausedInConfig === 1 };
}

function saveJobState(store: Store, job: JobState): void {
  replace.run(store, { ...job, paused: Number(job.paused), pausedInConfig: Number(job.pausedInConfig) });
}

/**
 * A job's state after its configuration is loaded. Returns `before` itself if nothing changes. If `job pause` and the
 * `paused` key disagree, the one that changed last wins.
 */
function afterLoading(before: JobState | null, name: string, config: JobConfig, now: number): JobState {
  const prefix = config.wrapped ? 'wrapped ' : '';
  const schedule = config.schedule === undefined ? null : `${prefix}${config.schedule}`;
  if (before?.schedule === schedule && before.pausedInConfig === config.paused) return before;
  const paused = before?.pausedInConfig === config.paused ? before.paused : config.paused;
  const since = before?.schedule === schedule && before.paused === paused ? before.since : now;
  return { name, schedule, since, paused, pausedInConfig: config.paused };
}

function jobOf(store: Store, name: string, config: JobConfig, zone: string): Job {
  const { since, paused } = afterLoading(findJobState(store, name), name, config, store.clock.now());
  const missed = missedAmongLatest(store, name, 3);
  const isMissing = !paused && missed.length === 3;
  return {
    name,
    config,
    missingSince: isMissing ? (missed[0] ?? null) : null,
    schedule: config.schedule === undefined ? null : { cron: config.schedule, zone: config.timezone ?? zone },
    paused,
    cursor: Math.max(since, lastSlotAt(store, name, config.wrapped) ?? since),
    lastRun: lastRunOf(store, name),
  };
}

export function configuredJob({ jobs }: JobSettings, name: string): JobConfig | null {
  return Object.hasOwn(jobs, name) ? (jobs[name] ?? null) : null;
}

export function getJob(store: Store, settings: JobSettings, name: string): Job {
  return jobOf(store, name, configuredJob(settings, name) ?? UNCONFIGURED_JOB, settings.timezone);
}

export function isPaused(store: Store, name: string, config: JobConfig): boolean {
  return afterLoading(findJobState(store, name), name, config, store.clock.now()).paused;
}

/** The configured jobs, then the jobs that were wrapped recently. This writes nothing. */
export function listJobs(store: Store, settings: JobSettings): Job[] {
  const wrapped = jobsWrappedSince(store, store.clock.now() - WRAPPED_LISTED_FOR);
  return [...new Set([...Object.keys(settings.jobs), ...wrapped])].map((name) => getJob(store, settings, name));
}

/** Remembers when each job took effect. Loading the same configuration again changes nothing. */
export function loadJobs(store: Store, settings: JobSettings): void {
  store.write(() => {
    for (const { name } of names.all(store)) if (!configuredJob(settings, name)) remove.run(store, name);
    for (const [name, config] of Object.entries(settings.jobs)) {
      const before = findJobState(store, name);
      const after = afterLoading(before, name, config, store.clock.now());
      if (after === before) continue;
      saveJobState(store, after);
      record(store, { type: 'job.loaded', job: name, schedule: config.schedule ?? null });
    }
  });
}

/** Pauses or resumes a loaded job. Slots during a pause are not run later. Returns false if nothing changed. */
export function setPaused(store: Store, name: string, paused: boolean): boolean {
  return store.write(() => {
    const job = findJobState(store, name);
    if (!job || job.paused === paused) return false;
    saveJobState(store, { ...job, paused, since: store.clock.now() });
    record(store, { type: paused ? 'job.paused' : 'job.resumed', job: name });
    return true;
  });
}

/** After this, no job runs a slot from before now. */
export function skipPastSlots(store: Store): void {
  resetSince.run(store, store.clock.now());
}
