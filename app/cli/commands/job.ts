import { StewardError } from '../../../core/errors.js';
import { type Job, nextSlot } from '../../../core/records/job.js';
import { clip } from '../../../core/text/text.js';
import { count, someOf } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import { HOUR } from '../../../core/time/duration.js';
import { dueSlots, slotsAfter } from '../../../core/time/schedule.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import { jobHistory, scoresOf } from '../../../detectors/job-scores.js';
import { attemptAt } from '../../../store/attempts.js';
import { configuredJob, getJob, listJobs, loadJobs, setPaused } from '../../../store/jobs.js';
import { runningSlots, slotsOf } from '../../../store/slots.js';
import type { Session } from '../../session.js';
import { jobJson, slotJson } from '../../views/records.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { slotText } from './slot-text.js';

const SLOTS_SHOWN = 30;

/** A job that is configured, or that has a history. */
export function resolveJob({ store, config }: Session, name: string): Job {
  if (configuredJob(config, name) || slotsOf(store, name, 1).length > 0) return getJob(store, config, name);
  const known = listJobs(store, config).map((job) => job.name);
  const hint =
    known.length > 0
      ? `There ${known.length > 1 ? 'are' : 'is'} ${someOf(known, 8)}`
      : `Jobs are listed under "jobs" in ${CONFIG_FILE}`;
  throw new StewardError('not-found', `There is no job "${clip(name, 64)}". ${hint}.`);
}

function describe({ store }: Session, job: Job): object {
  const running = runningSlots(store).some((slot) => slot.job === job.name);
  return { ...jobJson(job, running), scores: scoresOf(jobHistory(store, job)) };
}

export function list(invocation: Invocation): Output {
  const session = invocation.read();
  const { store, config } = session;
  const jobs = listJobs(store, config);
  const stamp = (at: number): string => localStamp(at, config.timezone);
  const rows = jobs.map((job) => {
    const [due, { lastRun }] = [nextSlot(job), job];
    const next = due === null ? '' : `${stamp(due)}${due <= store.clock.now() ? ' (due)' : ''}`;
    const running = runningSlots(store).some((slot) => slot.job === job.name);
    const last = lastRun ? `${lastRun.state}, ${stamp(lastRun.at)}` : 'never';
    return [
      job.name,
      [job.schedule?.cron, job.config.wrapped && '(wrapped)'].filter(Boolean).join(' '),
      job.paused ? 'paused' : next,
      running ? 'running now' : last,
    ];
  });
  const none = `No jobs. List them under "jobs" in ${CONFIG_FILE}, or see "steward job import".`;
  return {
    json: jobs.map((job) => describe(session, job)),
    text: rows.length > 0 ? columns([['NAME', 'SCHEDULE', 'NEXT', 'LAST RUN'], ...rows]) : none,
  };
}

export function next(invocation: Invocation, name: string, options: { count?: number }): Output {
  const session = invocation.read();
  const { schedule, paused } = resolveJob(session, name);
  if (!schedule) throw new StewardError('usage', `${name} has no schedule.`);
  const now = session.store.clock.now();
  // Listed from before any change of the clocks that may be under way.
  const times = [dueSlots(schedule, now - 3 * HOUR, now).next];
  const later = slotsAfter(schedule, times[0] ?? now);
  while (times.length < (options.count ?? 5)) times.push(later.next().value);
  return {
    json: times.map(iso),
    text: columns(
      times.map((at) => [localStamp(at, schedule.zone), schedule.zone, `(${iso(at)?.replace('.000', '')})`]),
    ),
    warnings: paused ? [`${name} is paused, and will not run until "steward job resume ${name}".`] : [],
  };
}

export function history(invocation: Invocation, name: string): Output {
  const session = invocation.read();
  const { store, config } = session;
  const job = resolveJob(session, name);
  const { lastRun } = job;
  const scores = Object.entries(scoresOf(jobHistory(store, job))).map(
    ([aspect, score]) => `${aspect} ${score === null ? 'not measured' : `${Math.round(100 * score)}%`}`,
  );
  const slots = slotsOf(store, name);
  const rows = slots.slice(-SLOTS_SHOWN).map(({ at, state, late, origin, note }) => {
    const how = origin === 'schedule' ? (late && state !== 'missed' ? 'late' : '') : origin;
    return [localStamp(at, config.timezone), state, how, note ?? ''];
  });
  return {
    json: invocation.flags.json && slots.map((slot) => slotJson(slot, attemptAt(store, slot.id))),
    text: paragraphs(
      slots.length > SLOTS_SHOWN &&
        `${count(slots.length - SLOTS_SHOWN, 'earlier slot')} not shown; --json has them all.`,
      columns(rows) || `${name} has not been due yet.`,
      lastRun && `Its latest runs score: ${scores.join(', ')}.`,
      lastRun &&
        slotText(`The last run, of ${localStamp(lastRun.at, config.timezone)},`, lastRun, attemptAt(store, lastRun.id)),
    ),
  };
}

export const [pause, resume] = [pausing(true), pausing(false)];

function pausing(paused: boolean): (invocation: Invocation, name: string) => Output {
  return (invocation, name) => {
    resolveJob(invocation.read(), name);
    if (!configuredJob(invocation.here.config, name))
      throw new StewardError('usage', `${name} is not in ${CONFIG_FILE}, so Steward does not schedule it.`);
    const session = invocation.write();
    const { store, config } = session;
    const changed = store.write(() => {
      loadJobs(store, config);
      return setPaused(store, name, paused);
    });
    const job = getJob(store, config, name);
    const due = nextSlot(job);
    const state = paused
      ? 'paused'
      : `on its schedule${due === null ? '' : `, and is next due at ${localStamp(due, config.timezone)}`}`;
    return { json: describe(session, job), text: `${name} is ${changed ? 'now' : 'already'} ${state}.` };
  };
}
