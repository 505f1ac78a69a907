import type { Config } from '../../core/config/schema.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import { wentWrong } from '../../core/records/slot.js';
import type { Window } from '../../core/time/time-of-day.js';
import { allEvents, eventsAfter, lastEvent } from '../../store/events.js';
import { latestNightReport } from '../../store/reports.js';
import type { Store } from '../../store/store.js';

/** A night that brings Steward down each time must not be tried for ever. */
const MOST_TRIES = 3;

export interface NightPlan {
  /** When its work must stop. Null to work until none is left. */
  until: number | null;
  /** For a night on the schedule: what to do if `until` turns out to have been slept through. */
  catchUp?: Config['night']['catchUp'];
}

/**
 * The night that `steward up` owes for the window that opened last, if any. One runs when the window opens, or late if
 * it was slept through. If more happens after its report, a second one closes the window, so that the morning has it all.
 */
export function nightDue(store: Store, window: Window, catchUp: Config['night']['catchUp']): NightPlan | null {
  const finished = lastEvent(store, 'night.finished');
  const closed = store.clock.now() >= window.to;
  const hadOne = finished !== null && finished.at >= window.from;
  if (hadOne && (!closed || finished.at >= window.to)) return null;

  const since = eventsAfter(
    store,
    hadOne ? (latestNightReport(store)?.throughEvent ?? 0) : (finished?.id ?? 0),
    window.from,
  );
  if (eventsOf(since, 'night.started').length >= MOST_TRIES) return null;
  if (hadOne) return since.some((event) => event.at <= window.to && isNews(event)) ? { until: window.to } : null;
  // A window that closed before the very first `up` was not slept through.
  const owed = !closed || allEvents(store, 'up.started').some(({ at }) => at < window.to);
  return owed ? { until: window.to, catchUp } : null;
}

function isNews(event: Event): boolean {
  if (event.type === 'slot.ended') return wentWrong(event.result);
  if (event.type === 'attempt.queued' || event.type === 'attempt.judged')
    return event.attempt.startsWith('commission-');
  return event.type === 'trouble.began' || event.type === 'seat.rested';
}
