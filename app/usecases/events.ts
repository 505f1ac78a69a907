import type { Event } from '../../core/records/event.js';
import { chosenEvents, eventsAfter } from '../../store/events.js';
import type { Session } from '../session.js';

/** The events after the one numbered `after`, and from the time `since`, in order. */
export function list(session: Session, after: number, since?: number): Event[] {
  return eventsAfter(session.read().store, after, since);
}

/** The newest first. */
export function choose(session: Session, choice: Parameters<typeof chosenEvents>[1], limit: number): Event[] {
  return chosenEvents(session.read().store, choice, limit);
}
