import { UNCONFIGURED_JOB } from '../core/config/jobs.js';
import type { FindingClass, Observation } from '../core/records/finding.js';
import { type Job, overdueSince } from '../core/records/job.js';
import { WENT_WRONG, wentWrong } from '../core/records/slot.js';
import { numberInWords, pluralize } from '../core/text/words.js';
import type { Detection, Detector, View } from './detector.js';
import { costsOf, type JobHistory, RUNS_JUDGED, scoresOf } from './job-scores.js';

const PLANTED: Job = {
  name: 'planted',
  config: UNCONFIGURED_JOB,
  schedule: null,
  paused: false,
  cursor: 0,
  lastRun: null,
  missingSince: 0,
};

/** A cost that has tripled is reported only if it is at least this high, in milliseconds or in tokens. */
const MIN_REPORTED_COST = 60_000;

/** Finds jobs that are in trouble now, and jobs whose latest runs score badly. */
export const jobs = {
  name: 'jobs',
  planted: { view: { jobs: () => [PLANTED] }, finds: 'job-overdue' },
  detect(view: Pick<View, 'now' | 'jobs' | 'historyOf'>): Detection {
    const all = view.jobs();
    const observations = all.flatMap((job): Observation[] => {
      const trouble = troubleWith(job, view);
      if (trouble) return [{ key: job.name, about: job.name, ...trouble }];
      const problems = job.paused ? [] : scoreProblems(job, view.historyOf(job));
      return problems.map(([name, because]) => ({
        key: `${job.name}/${name}`,
        about: job.name,
        class: name,
        since: null,
        because,
      }));
    });
    return {
      observations,
      examined: all.length,
      skipped: 0,
      skippedPrefixes: all.flatMap((job) => (troubleWith(job, view) ? keptFindingKeys(job) : [])),
    };
  },
} satisfies Detector;

/**
 * While a job is in trouble, its earlier score findings stay open. `job-missed` does not if missed slots are the
 * trouble.
 */
function keptFindingKeys({ name, missingSince }: Job): string[] {
  const kept: FindingClass[] = ['job-inert', 'job-unreliable', 'job-costly'];
  if (missingSince === null) kept.push('job-missed');
  return kept.map((findingClass) => `${name}/${findingClass}`);
}

/**
 * The wording is the same from run to run, so that a job that runs every minute does not keep rewriting its finding.
 */
function scoreProblems({ config }: Job, history: JobHistory): [FindingClass, string][] {
  const { runs, missed } = history;
  const { reliability, cost } = scoresOf(history);
  const problems: [FindingClass, string][] = [];
  if (runs.length === RUNS_JUDGED && runs.every((run) => run.didSomething === false))
    problems.push([
      'job-inert',
      `it is inert: it had nothing to do in each of its last ${RUNS_JUDGED} runs, so it may be looking in the wrong place`,
    ]);
  if (runs.length >= RUNS_JUDGED / 2 && (reliability ?? 1) <= 2 / 3)
    problems.push(['job-unreliable', 'a third or more of its latest runs did not pass']);
  if (missed >= (config.catchUp === 'skip' ? 1 : RUNS_JUDGED / 4))
    problems.push([
      'job-missed',
      `${numberInWords(missed)} of its latest slots ${pluralize(missed, 'was', 'were')} missed, because Steward was not running`,
    ]);
  if ((cost ?? 1) <= 1 / 3 && (costsOf(runs)?.now ?? 0) >= MIN_REPORTED_COST)
    problems.push([
      'job-costly',
      `its last runs took three times the ${config.brief ? 'tokens' : 'time'} of those before`,
    ]);
  return problems;
}

function troubleWith(
  job: Job,
  view: Pick<View, 'now' | 'historyOf'>,
): Pick<Observation, 'class' | 'since' | 'because'> | null {
  const overdue = overdueSince(job, view.now);
  if (overdue !== null) {
    const because = job.config.wrapped
      ? 'it was due, and nothing started it through "steward job wrap"'
      : 'it was due, and neither "steward up" nor "steward tick" has run since';
    return { class: 'job-overdue', since: overdue, because };
  }
  if (job.missingSince !== null) {
    const because =
      'its last three slots were missed. With "catchUp: skip", Steward must be running within 30 seconds of each';
    return { class: 'job-overdue', since: job.missingSince, because };
  }
  const run = job.lastRun;
  if (!run || !wentWrong(run.state)) return null;
  if (run.state === 'unverified' && view.historyOf(job).runs.at(-1)?.isMergeable) return null;
  return { class: `job-${run.state}`, since: run.at, because: `its last run ${WENT_WRONG[run.state]}: ${run.note}` };
}
