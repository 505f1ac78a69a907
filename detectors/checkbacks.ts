import { type Change, dueCheckbacks, unresolvedCheckbackOf } from '../core/records/change.js';
import type { Observation } from '../core/records/finding.js';
import { count } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import type { Detector } from './detector.js';
import { PLANTED_AT } from './planted.js';
import { quote } from './silence-rules.js';

const PLANTED: Change = {
  id: 'change-0',
  text: 'A planted case',
  intent: '',
  subject: { kind: 'stated', check: 'false' },
  at: 0,
  mendedAt: null,
  checkbacks: [{ days: 3, result: 'drifted', method: '', limit: '', at: PLANTED_AT }],
};

/** How long a change that did not hold stays listed. Each sweep in that time measures it again. */
export const RECHECK_PERIOD: number = 30 * DAY;

/** Finds changes that did not hold at their check-back, or that could not be checked. */
export const checkbacks: Detector = {
  name: 'checkbacks',
  planted: { view: { changes: () => [PLANTED] }, finds: 'drifted' },
  detect({ changes, now }) {
    const due = changes().filter(
      (change) =>
        dueCheckbacks(change, now).length > 0 || change.checkbacks.some(({ at }) => now - at < RECHECK_PERIOD),
    );
    const observations = due.flatMap((change): Observation[] => {
      const doubt = unresolvedCheckbackOf(change);
      if (!doubt) return [];
      const { days, result, method, limit, at } = doubt;
      const outcome = result === 'drifted' ? 'had drifted' : 'could not be checked';
      const description = `${quote(change.text)} ${outcome} after ${count(days, 'day')}. ${method} ${limit}`;
      const because = description.replace(/\.$/, '');
      return [
        {
          key: change.id,
          about: change.id,
          class: result === 'drifted' ? result : 'checkback-unknown',
          since: at,
          because,
        },
      ];
    });
    const skipped = due.filter((change) => dueCheckbacks(change, now).length > 0).length;
    return { observations, examined: due.length - skipped, skipped };
  },
};
