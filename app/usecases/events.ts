import type { Event } from '../../core/records/event.js';
import { eventsAfter, eventsMatching } from '../../store/events.js';
import type { Session } from '../session.js';

/** The events with an id above `after` and a time from `since`, in order. */
export function list(session: Session, after: number, since?: number): Event[] {
  return eventsAfter(session.read().store, after, since);
}

/** The newest first. */
export function select(session: Session, filter: Parameters<typeof eventsMatching>[1], limit: number): Event[] {
  return eventsMatching(session.read().store, filter, limit);
}
