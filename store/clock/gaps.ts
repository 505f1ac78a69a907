import type { ClockJump } from '../../core/records/clock-jump.js';
import { DAY } from '../../core/time/duration.js';
import { query } from '../query.js';
import type { Store } from '../store.js';

const newestFirst = query<[], ClockJump>('SELECT from_at AS "from", to_at AS "to" FROM clock_gaps ORDER BY to_at DESC');

/**
 * What is dated before this is certainly `age` old. Use it for whatever is deleted or given up by age. A long gap in
 * which Steward did not run may be a wrong clock, so the latest counts as no time. Each earlier one counts as a day, so
 * that a workspace that is seldom used still ages.
 */
export function certainlyOlderThan(store: Store, age: number): number {
  // The time that the author gives a command with --now is no accident.
  const pending = store.clockWatch.isSimulated ? null : store.clockWatch.pendingGap;
  const gaps = [...(pending ? [pending] : []), ...newestFirst.all(store)];
  let cutoff = store.clock.now() - age;
  for (const [index, { from, to }] of gaps.entries()) {
    if (to <= cutoff) break;
    cutoff -= to - from - (index === 0 ? 0 : DAY);
  }
  return cutoff;
}
