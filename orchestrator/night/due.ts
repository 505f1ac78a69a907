import type { Config } from '../../core/config/schema.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import { wentWrong } from '../../core/records/slot.js';
import { DAY } from '../../core/time/duration.js';
import type { TimeWindow } from '../../core/time/time-of-day.js';
import { nightBeforeJump } from '../../store/clock/before-jumps.js';
import { allEvents, eventsAfter, lastEvent } from '../../store/events.js';
import { latestNightReport } from '../../store/reports.js';
import type { Store } from '../../store/store.js';

/** A night that crashes Steward every time must not be retried forever. */
const MOST_TRIES = 3;

export interface NightPlan {
  /** When the night's work must stop. Null to work until no work is left. */
  until: number | null;
  /** For a scheduled night: what to do if the machine slept past `until`. */
  catchUp?: Config['night']['catchUp'];
}

/**
 * The night that `steward up` still has to run for the latest window, if any. A night runs when the window opens, or
 * late if the machine slept through the window. If more happens after its report, a second night runs when the window
 * closes, so that the morning's reports cover everything.
 */
export function nightDue(store: Store, window: TimeWindow, catchUp: Config['night']['catchUp']): NightPlan | null {
  const finished = lastEvent(store, 'night.finished');
  const isClosed = store.clock.now() >= window.to;
  const lastJump = lastEvent(store, 'clock.jumped')?.id ?? 0;
  const isSinceJump = finished !== null && finished.id > lastJump && finished.at >= window.from;
  const ran = isSinceJump ? finished : nightBeforeJump(store, lastJump, window.from, window.from + DAY);
  const hasRunNight = ran !== null;
  if (hasRunNight && (!isClosed || ran.at >= window.to)) return null;

  const afterEvent = hasRunNight ? (latestNightReport(store)?.throughEvent ?? 0) : (finished?.id ?? 0);
  const since = eventsAfter(store, Math.max(afterEvent, lastJump), window.from);
  if (eventsOf(since, 'night.started').length >= MOST_TRIES) return null;
  if (hasRunNight) return since.some((event) => event.at <= window.to && isNews(event)) ? { until: window.to } : null;
  // If the window closed before `up` first ran, no night was missed.
  const isDue = !isClosed || allEvents(store, 'up.started').some(({ at }) => at < window.to);
  return isDue ? { until: window.to, catchUp } : null;
}

function isNews(event: Event): boolean {
  if (event.type === 'slot.ended') return wentWrong(event.result);
  if (event.type === 'attempt.queued' || event.type === 'attempt.judged')
    return event.attempt.startsWith('commission-');
  return event.type === 'trouble.began' || event.type === 'seat.rested';
}
