import { nextSlot } from '../../../core/records/job.js';
import { asSentence, count, listOf } from '../../../core/text/words.js';
import { iso, localStamp } from '../../../core/time/calendar.js';
import { CONFIG_FILE } from '../../../core/workspace.js';
import * as jobs from '../../usecases/jobs.js';
import { errorOf, sayNotRun, sayPauseResult, sayScores } from '../../views/job-text.js';
import { jobJson, slotJson } from '../../views/jobs.js';
import type { Invocation } from '../invocation.js';
import { columns, paragraphs } from '../layout.js';
import type { Output } from '../output.js';
import { slotText } from './slot-text.js';

const SLOTS_SHOWN = 30;

export function list({ session }: Invocation): Output {
  const listed = jobs.list(session);
  const stamp = (at: number): string => localStamp(at, session.config.timezone);
  const rows = listed.map((job) => {
    const { lastRun } = job;
    const due = nextSlot(job);
    const next = due === null ? '' : `${stamp(due)}${due <= session.clock.now() ? ' (due)' : ''}`;
    const note = lastRun?.state === 'passed' && lastRun.note ? `: ${lastRun.note}` : '';
    const last = lastRun ? `${lastRun.state}, ${stamp(lastRun.at)}${note}` : 'never';
    const running = job.isRunning ? 'running now' : last;
    return [
      job.name,
      [job.schedule?.cron, job.config.wrapped && '(wrapped)', job.config.kind === 'change' && '(chore)']
        .filter(Boolean)
        .join(' '),
      job.paused ? 'paused' : next,
      job.waitsForAnswer ? 'waits for your answer' : running,
    ];
  });
  const notes = listed.flatMap((job) => {
    const lastRun = jobs.lastRun(session, job);
    const error = lastRun && errorOf(lastRun);
    return [...sayNotRun(job, session.clock.now()), ...(error ? [error] : [])].map((note) => `${job.name}: ${note}`);
  });
  const emptyMessage = `No jobs. List them under "jobs" in ${CONFIG_FILE}, or see "steward job import".`;
  return {
    json: listed.map(jobJson),
    text:
      rows.length > 0
        ? paragraphs(columns([['NAME', 'SCHEDULE', 'NEXT', 'LAST RUN'], ...rows]), notes.join('\n'))
        : emptyMessage,
  };
}

export function next({ session }: Invocation, name: string, options: { count?: number }): Output {
  const { times, zone, isPaused } = jobs.nextTimes(session, name, options.count ?? 5);
  return {
    json: times.map(iso),
    text: columns(times.map((at) => [localStamp(at, zone), zone, `(${iso(at)?.replace('.000', '')})`])),
    warnings: isPaused ? [`${name} is paused, and will not run until "steward job resume ${name}".`] : [],
  };
}

export function history({ session, flags }: Invocation, name: string): Output {
  const zone = session.config.timezone;
  const { job, slots, earlier } = jobs.history(session, name, flags.json ? undefined : SLOTS_SHOWN);
  const lastRun = jobs.lastRun(session, job);
  const notRun = sayNotRun(job, session.clock.now());
  const rows = slots.map(({ at, state, late, origin, note }) => {
    const lateness = late && state !== 'missed' ? 'late' : '';
    return [localStamp(at, zone), state, origin === 'schedule' ? lateness : origin, note ?? ''];
  });
  return {
    json: slots.map(slotJson),
    text: paragraphs(
      earlier > 0 && `${count(earlier, 'earlier slot')} not shown; --json has them all.`,
      columns(rows) || `${name} has not been due yet.`,
      notRun.length > 0 && asSentence(listOf(notRun)),
      lastRun && `Its latest runs score: ${sayScores(job)}.`,
      lastRun && slotText(`The last run, of ${localStamp(lastRun.at, zone)},`, lastRun),
    ),
  };
}

export const pause = setPausedTo(true);
export const resume = setPausedTo(false);

function setPausedTo(paused: boolean): (invocation: Invocation, name: string) => Output {
  return ({ session }, name) => {
    const { job, changed } = jobs.pause(session, name, paused);
    return { json: jobJson(job), text: sayPauseResult(job, changed, session.config.timezone) };
  };
}
