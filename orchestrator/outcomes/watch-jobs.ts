import type { Config } from '../../core/config/schema.js';
import { isJobTrouble } from '../../core/records/finding.js';
import { asSentence } from '../../core/text/words.js';
import { DAY } from '../../core/time/duration.js';
import { jobs } from '../../detectors/jobs.js';
import { applyDetection } from '../../detectors/sweep.js';
import { jobsView } from '../../detectors/view.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { compareFindings, openFindings } from '../../store/findings.js';
import type { JobSettings } from '../../store/jobs.js';
import { noticesAbout } from '../../store/notices.js';
import { lastRunOf } from '../../store/slots.js';
import type { Store } from '../../store/store.js';

/**
 * Updates the findings about jobs without waiting for a sweep, and notifies the author when a job goes wrong or
 * recovers. It writes nothing if nothing has changed.
 */
export function watchJobs(store: Store, config: JobSettings & Pick<Config, 'notify'>): void {
  const detection = jobs.detect(jobsView(store, config));
  const { changed, gone } = compareFindings(store, 'jobs', detection.observations);
  if (changed.length + gone.length === 0) return;

  store.write(() => {
    const before = openFindings(store, 'jobs').filter(isJobTrouble);
    applyDetection(store, 'jobs', detection);
    const after = openFindings(store, 'jobs').filter(isJobTrouble);
    const titlesSentToday = (job: string): string[] =>
      noticesAbout(store, `job/${job}`, store.clock.now() - DAY).map(({ title }) => title);
    const notify = (job: string, title: string, body: string): void => {
      queueNotice(store, config.notify, { subject: `job/${job}`, title, body });
    };

    // A job that keeps failing and recovering sends at most three notices a day, and the last reports the failure.
    for (const { key, because } of after) {
      const title = `The job ${key} needs a look`;
      const isNew = !before.some((finding) => finding.key === key);
      if (isNew && titlesSentToday(key)[0] !== title)
        notify(key, title, `${asSentence(because ?? '')}\nSee: steward job history ${key}`);
    }
    for (const { key } of before) {
      const title = `The job ${key} has recovered`;
      const hasRecovered = !after.some((finding) => finding.key === key) && lastRunOf(store, key)?.state === 'passed';
      if (hasRecovered && !titlesSentToday(key).includes(title)) notify(key, title, 'Its last run passed.');
    }
  });
}
