import { eventsOf } from '../../core/records/event.js';
import { WENT_WRONG, wentWrong } from '../../core/records/slot.js';
import {
  asSentence,
  capitalize,
  countInWords,
  formatNumber,
  numberInWords,
  pluralize,
  someOf,
} from '../../core/text/words.js';
import { localStamp } from '../../core/time/calendar.js';
import type { Facts } from '../facts/facts.js';
import { type JobFacts, runCount } from '../facts/jobs.js';
import { toEvents, toPage } from '../render/links.js';
import { blocks, plain, prose, table } from '../render/markdown.js';
import { withoutFigures } from './news.js';
import { type Entry, routine, spokenEntry } from './section.js';
import { failureOutput, sayCause, sayCauseAloud, sayLesson } from './work.js';

function sum(jobs: readonly JobFacts[], countOf: (job: JobFacts) => number): number {
  return jobs.reduce((total, job) => total + countOf(job), 0);
}

function named(jobs: readonly JobFacts[]): string {
  const names = jobs.map(({ name }) => plain(name));
  return someOf(names, 3);
}

export function jobsAreHealthy({ jobs }: Facts): boolean {
  return jobs.every(isHealthy);
}

function isHealthy({ lastFault, overdueSince, results }: JobFacts): boolean {
  return !lastFault && overdueSince === null && results.missed + results.skipped === 0;
}

/** For the short version. Jobs that only did as they should are not news. */
export function jobSummary(facts: Facts): Entry[] {
  const entries = spokenEntry(sayJobs(facts), toPage('jobs'), toEvents(eventsOf(facts.events, 'slot.ended')));
  if (jobsAreHealthy(facts)) return routine(entries);
  const troubled = facts.jobs.filter(needsALook);
  const isAllLasting = facts.jobs.every((job) => needsALook(job) || isHealthy(job));
  if (!isAllLasting) return entries;
  const reminder = `${pluralize(troubled.length, 'the job', 'the jobs')} ${named(troubled)} ${pluralize(troubled.length, 'needs', 'need')} a look`;
  return entries.map((entry) => ({ ...entry, once: { key: `jobs/${troubled.map(keyOf).join()}`, reminder } }));
}

function needsALook({ lastFault, overdueSince }: JobFacts): boolean {
  return overdueSince !== null || (lastFault !== null && !lastFault.recovered);
}

/** The same job going wrong in the same way has the same key. One that passed in between has failed anew. */
function keyOf({ name, lastFault, overdueSince, results }: JobFacts): string {
  if (!lastFault) return JSON.stringify([name, overdueSince]);
  const { slot, attempt, recovered } = lastFault;
  const output = (attempt && failureOutput({ attempt })) ?? '';
  const cause = withoutFigures(output);
  return JSON.stringify([name, overdueSince, slot.state, slot.note, cause, recovered, results.passed > 0 && slot.id]);
}

function sayJobs({ jobs }: Facts): string {
  const ran = jobs.filter((job) => runCount(job) > 0);
  const runs = sum(jobs, runCount);
  const passed = sum(jobs, ({ results }) => results.passed);
  const troubled = jobs.filter(needsALook);
  const who = ran.length === 1 ? `The job ${named(ran)}` : capitalize(countInWords(ran.length, 'job'));
  let often = `${numberInWords(runs)} times`;
  if (runs === 1) often = 'once';
  if (runs === 2) often = 'twice';
  let how = passed === 0 ? 'no run passed' : `${numberInWords(passed)} of the runs passed`;
  if (passed === runs) how = runs === 1 ? 'passed' : 'passed each time';
  if (runs === 1 && passed === 0) how = 'did not pass';

  const sayNotRun = (result: 'missed' | 'skipped', why: string): string | false => {
    const n = sum(jobs, ({ results }) => results[result]);
    return (
      n > 0 &&
      `${capitalize(countInWords(n, 'slot'))} of ${named(jobs.filter(({ results }) => results[result] > 0))} ${n === 1 ? 'was' : 'were'} ${result}${why}.`
    );
  };
  return prose(
    runs > 0 && `${who} ran${ran.length > 1 && runs === ran.length ? ' once each' : ` ${often}`}, and ${how}.`,
    troubled.length > 0 &&
      `${troubled.length === 1 ? 'The job' : 'The jobs'} ${named(troubled)} ${troubled.length === 1 ? 'needs' : 'need'} a look.`,
    sayNotRun('missed', ' while Steward was not running'),
    sayNotRun('skipped', ''),
  );
}

export function jobFaults(facts: Facts): Entry[] {
  return facts.jobs.flatMap((job) => {
    const entries = [...overdueEntry(job, facts.zone), ...faultEntry(job, facts)];
    const once = { key: keyOf(job) + (job.lastFault?.diagnosis?.commission ?? ''), reminder: null };
    return needsALook(job) ? entries.map((entry) => ({ ...entry, once })) : entries;
  });
}

function overdueEntry({ name, overdueSince }: JobFacts, zone: string): Entry[] {
  if (overdueSince === null) return [];
  const heading = `The job ${plain(name)} is overdue`;
  const what = `It was due at ${localStamp(overdueSince, zone)}, and nothing has run it.`;
  return [
    {
      page: blocks(`### ${heading}`, `**How it was detected.** ${what}`),
      aloud: `${heading}. ${what}`,
      links: [toPage('jobs')],
    },
  ];
}

function faultEntry(job: JobFacts, { zone, events }: Facts): Entry[] {
  const { name, lastFault, results } = job;
  if (!lastFault || !wentWrong(lastFault.slot.state)) return [];
  const { state, at, note } = lastFault.slot;
  const times = runCount(job) - results.passed;
  const heading = `The job ${plain(name)} ${WENT_WRONG[state]}`;
  const why = plain(asSentence(note ?? ''));
  const meaning = {
    failed: '',
    unverified: 'That is no evidence against its work, and none for it.',
    unknown: 'It may have had some or all of its effect, so it was not run again.',
  }[state];
  const since = lastFault.recovered ? 'It has passed since.' : 'It has not passed since.';
  return [
    {
      page: blocks(
        `### ${heading}`,
        prose(`**How it was detected.** ${why}`, meaning),
        lastFault.attempt && failureOutput({ attempt: lastFault.attempt }),
        lastFault.diagnosis && sayCause(lastFault.diagnosis),
        sayLesson(lastFault.diagnosis),
        prose(
          `**Where it stands.** That was the run of ${localStamp(at, zone)}${times > 1 ? `, the last of ${numberInWords(times)} that went wrong` : ''}.`,
          since,
        ),
      ),
      aloud: prose(`${heading}.`, why, meaning, sayCauseAloud(lastFault.diagnosis), since),
      links: [
        toPage('jobs'),
        ...toEvents(eventsOf(events, 'slot.ended').filter(({ slot }) => slot === lastFault.slot.id)),
      ],
    },
  ];
}

export function jobsTable({ jobs }: Facts): string | false {
  const rows = jobs
    .map((job) => ({
      job,
      counts: [
        job.results.passed,
        runCount(job) - job.results.passed,
        job.late,
        job.results.missed,
        job.results.skipped,
      ],
    }))
    .filter(({ counts }) => counts.some((n) => n > 0));
  if (rows.length === 0) return false;
  return table(
    ['Job', 'Passed', 'Not passed', 'Late', 'Missed', 'Skipped'],
    rows.map(({ job, counts }) => [plain(job.name), ...counts.map(formatNumber)]),
  );
}

/** Says how little a pass proves for a job that has no gate. */
export function ungatedJobs({ jobs }: Facts): string | false {
  const ungated = jobs.filter(({ gated, results }) => !gated && results.passed > 0);
  return (
    ungated.length > 0 &&
    `**Whether ${named(ungated)} did any good.** With no gate, a pass only says that the command exited 0.`
  );
}
