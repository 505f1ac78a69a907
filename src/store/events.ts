import type { Event, EventBody, EventOf, EventType } from '../core/records/event.js';
import { query } from './query.js';
import type { Store } from './store.js';

interface Row {
  id: number;
  at: number;
  type: EventType;
  data: string;
}

const insert = query<[number, string, string], { id: number }>(
  'INSERT INTO events (at, type, data) VALUES (?, ?, ?) RETURNING id',
);
const after = query<[number, number], Row>('SELECT * FROM events WHERE id > ? AND at >= ? ORDER BY id');
const latest = query<[string, number], Row>('SELECT * FROM events WHERE type = ? AND id <= ? ORDER BY id DESC LIMIT 1');

function revive<Kind extends Event>({ id, at, type, data }: Row): Kind {
  return { id, at, type, ...JSON.parse(data) };
}

/** Call it in the transaction that makes the change, so that the two commit together. Returns the event's id. */
export function record(store: Store, { type, ...data }: EventBody): number {
  return insert.one(store, store.clock.now(), type, JSON.stringify(data)).id;
}

export function eventsAfter(store: Store, id: number, since = Number.MIN_SAFE_INTEGER): Event[] {
  return after.all(store, id, since).map((row) => revive(row));
}

export function lastEvent<Type extends EventType>(
  store: Store,
  type: Type,
  throughId = Number.MAX_SAFE_INTEGER,
): EventOf<Type> | null {
  const row = latest.get(store, type, throughId);
  return row && revive<EventOf<Type>>(row);
}
