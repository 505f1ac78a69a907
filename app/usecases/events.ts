import type { Event } from '../../core/records/event.js';
import { chosenEvents, eventsAfter } from '../../store/events.js';
import type { Session } from '../session.js';

/** The events with an id above `after` and a time from `since`, in order. */
export function list(session: Session, after: number, since?: number): Event[] {
  return eventsAfter(session.read().store, after, since);
}

/** The newest first. */
export function select(session: Session, filter: Parameters<typeof chosenEvents>[1], limit: number): Event[] {
  return chosenEvents(session.read().store, filter, limit);
}
