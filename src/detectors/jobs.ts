import type { Observation } from '../core/records/finding.js';
import { type Job, overdueSince } from '../core/records/job.js';
import { WENT_WRONG, wentWrong } from '../core/records/slot.js';
import type { Detector } from './detector.js';

/** Finds jobs that should have run and have not, and jobs whose last run went wrong. */
export const jobs: Detector = {
  name: 'jobs',
  detect(view) {
    const all = view.jobs();
    const observations = all.flatMap((job) => {
      const trouble = troubleWith(job, view.now);
      return trouble ? [{ key: job.name, item: null, upperBound: false, ...trouble }] : [];
    });
    return { observations, examined: all.length, skipped: 0 };
  },
};

function troubleWith(job: Job, now: number): Pick<Observation, 'class' | 'since' | 'because'> | null {
  const overdue = overdueSince(job, now);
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
  return { class: `job-${run.state}`, since: run.at, because: `its last run ${WENT_WRONG[run.state]}: ${run.note}` };
}
