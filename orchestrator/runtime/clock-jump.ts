import type { Config } from '../../core/config/schema.js';
import { type ClockJump, sayClockJump } from '../../core/records/clock-jump.js';
import { DAY } from '../../core/time/duration.js';
import { queueNotice } from '../../reports/delivery/outbox.js';
import { takeUnreportedJumps } from '../../store/clock/reported-jumps.js';
import { lastEvent } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { setTrouble } from '../../store/troubles.js';

const LISTED_FOR = DAY;

/** A jump of the clock that `status` should still list. */
export function recentClockJump(store: Store): ClockJump | null {
  const last = lastEvent(store, 'clock.jumped');
  return store.clockWatch.pendingJump ?? (last && store.clock.now() - last.at < LISTED_FOR ? last : null);
}

export function sayClockProblem(jump: ClockJump, zone: string): string {
  return `${sayClockJump(jump, zone)}. Schedules and budgets follow the new time, so check that it is right. A job skips the times that it has already run for.`;
}

/** A step of each pass: has the record corrected if the clock has jumped, and tells the author of each jump once. */
export function watchClock(store: Store, { notify, timezone }: Pick<Config, 'notify' | 'timezone'>): void {
  if (store.clockWatch.isDue) store.write(() => store.clockWatch.check());
  takeUnreportedJumps(store, (jump) => {
    setTrouble(store, 'clock', sayClockJump(jump, timezone));
    queueNotice(store, notify, { subject: 'clock', title: 'The clock jumped', body: sayClockProblem(jump, timezone) });
  });
  if (!recentClockJump(store)) setTrouble(store, 'clock', null);
}
