import type { Observation } from '../core/records/finding.js';
import { count, formatNumber } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import type { Detector, View } from './detector.js';

/** How long findings may wait for a card before the drain counts as behind. */
const MAX_WAIT_FOR_CARD = 7 * DAY;

/** Finds a queue that grows while its consumer does nothing. Growth alone is normal. */
export const queues: Detector = {
  name: 'queues',
  planted: {
    view: {
      queues: () => [
        {
          name: 'planted',
          consumer: 'nobody',
          sample: { length: 2, consumer: '' },
          mark: { length: 1, consumer: '', at: 0 },
          graceMs: 0,
        },
      ],
    },
    finds: 'queue-unconsumed',
  },
  detect(view) {
    const all = view.queues();
    const observations = all.flatMap(({ name, path, consumer, sample, mark, graceMs }): Observation[] => {
      if (!sample) {
        const because = `the queue cannot be read at ${path}, so it is not watched`;
        return [{ key: `unread/${name}`, about: name, class: 'unwatched', since: null, because }];
      }
      if (!mark || sample.consumer !== mark.consumer || sample.length <= mark.length || view.now - mark.at < graceMs)
        return [];
      const because = `the queue grew by ${formatNumber(sample.length - mark.length)}, from ${formatNumber(mark.length)} to ${formatNumber(sample.length)}, while its consumer, ${consumer}, grew by 0`;
      return [
        { key: `queue/${name}/`, about: name, class: 'queue-unconsumed', since: mark.at, upperBound: true, because },
      ];
    });
    const skippedPrefixes = all.flatMap(({ name, sample }) => (sample ? [] : `queue/${name}/`));
    return {
      observations: [...observations, ...drainBehind(view)],
      examined: all.length - skippedPrefixes.length + 1,
      skipped: skippedPrefixes.length,
      skippedPrefixes,
    };
  },
};

function drainBehind({ drain, now }: View): Observation[] {
  const { runs, queuedSince } = drain();
  const earlier = runs.findLast(({ at }) => at <= now - 3 * DAY);
  const last = runs.at(-1);
  if (!last || last.queued === 0 || queuedSince === null) return [];
  const before = earlier ? earlier.carded + earlier.queued : null;
  const after = last.carded + last.queued;
  const about = { key: 'drain', about: 'the drain', class: 'drain-behind', since: null } as const;
  if (before !== null && earlier?.queued && after > before) {
    const because = `undecided findings have gone from ${formatNumber(before)} to ${formatNumber(after)} in three days, and ${formatNumber(last.queued)} have no card yet`;
    return [{ ...about, because }];
  }
  if (now - queuedSince < MAX_WAIT_FOR_CARD) return [];
  const because = `${count(last.queued, 'finding waits', 'findings wait')} for a card, some for over a week`;
  return [{ ...about, because }];
}
