import type { Event } from '../../core/records/event.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import { eventsAfter, eventsMatching } from '../../store/events.js';
import type { Session } from '../session.js';

/** The events with an id above `after` and a time from `since`, in order. */
export function list(session: Session, after: number, since?: number): Event[] {
  return redacted(session, eventsAfter(session.read().store, after, since));
}

/** The newest first. */
export function select(session: Session, filter: Parameters<typeof eventsMatching>[1], limit: number): Event[] {
  return redacted(session, eventsMatching(session.read().store, filter, limit));
}

/** An event can name a command, or hold a value that became a secret later. */
function redacted({ workspace }: Session, events: Event[]): Event[] {
  return events.length === 0 ? events : redactorFor(workspace.root).redactAll(events);
}
