import {
  type Event,
  type EventBody,
  type EventOf,
  type EventType,
  eventSchemaOf,
  isEventType,
} from '../core/records/event.js';
import type { DetectorName } from '../core/records/finding.js';
import { correctedAt } from './clock/corrected-times.js';
import { DamagedStoreError, readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

export interface EventRow {
  id: number;
  at: number;
  type: string;
  data: string;
}

/** The events with their corrected times. Only the log shows the times as they were recorded. */
const EVENTS = `(SELECT id, ${correctedAt('events')} AS at, type, data FROM events)`;

const insert = query<[number, string, string], { id: number }>(
  'INSERT INTO events (at, type, data) VALUES (?, ?, ?) RETURNING id',
);
const after = query<[number, number], EventRow>(`SELECT * FROM ${EVENTS} WHERE id > ? AND at >= ? ORDER BY id`);
const between = query<[number, number], EventRow>(`SELECT * FROM ${EVENTS} WHERE at >= ? AND at < ? ORDER BY id`);
const filtered = query<[{ ids: string; types: string; from: number; to: number; limit: number }], EventRow>(`
  SELECT * FROM events WHERE id BETWEEN @from AND @to AND (@ids = '[]' OR id IN (SELECT value FROM json_each(@ids)))
  AND (@types = '[]' OR type IN (SELECT value FROM json_each(@types))) ORDER BY id DESC LIMIT @limit`);
// Given a bare "type = ?", SQLite would prepare the statement again at each call, to see if a partial index fits.
const latest = query<[string, number], EventRow>(
  `SELECT * FROM ${EVENTS} WHERE type = +? AND id <= ? ORDER BY id DESC LIMIT 1`,
);

const latestRun = query<[string, number], EventRow>(
  `SELECT * FROM ${EVENTS} WHERE type = 'detector.ran' AND data ->> 'name' = ? AND id <= ? ORDER BY id DESC LIMIT 1`,
);
const latestOfCheck = query<[string, string, number], EventRow>(
  `SELECT * FROM ${EVENTS} WHERE type = +? AND data ->> '$.check.name' = ? AND id <= ? ORDER BY id DESC LIMIT 1`,
);
const runsSince = query<[string, number], EventRow>(
  `SELECT * FROM (SELECT * FROM ${EVENTS} WHERE type = 'detector.ran' AND data ->> 'name' = ? ORDER BY id DESC LIMIT 500) WHERE at >= ? ORDER BY id`,
);
const typeSince = query<[string, number], EventRow>(`SELECT * FROM ${EVENTS} WHERE type = +? AND at >= ? ORDER BY id`);
const ofType = query<[string, number], EventRow>(`SELECT * FROM ${EVENTS} WHERE type = +? AND id > ? ORDER BY id`);
const recent = query<[string, number], EventRow>(
  `SELECT * FROM ${EVENTS} WHERE type IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?`,
);
const newest = query<[], { id: number }>('SELECT coalesce(max(id), 0) AS id FROM events');

export function reviveEvent(row: EventRow): Event {
  if (!isEventType(row.type)) throw new DamagedStoreError(`event ${row.id}`, `"${row.type}" is not a type of event`);
  return reviveAs(row.type, row);
}

function reviveAs<Type extends EventType>(type: Type, { id, at, data }: EventRow): EventOf<Type> {
  return { id, at, type, ...readJson(eventSchemaOf(type), data, `the data of event ${id}`) };
}

/** Call this in the transaction that makes the change, so that both commit together. Returns the event's id. */
export function record(store: Store, { type, ...data }: EventBody): number {
  return insert.one(store, store.clock.now(), type, JSON.stringify(data)).id;
}

export function eventsAfter(store: Store, id: number, since = Number.MIN_SAFE_INTEGER): Event[] {
  return after.all(store, id, since).map(reviveEvent);
}

/** Includes `from` and excludes `to`. */
export function eventsBetween(store: Store, from: number, to: number): Event[] {
  return between.all(store, from, to).map(reviveEvent);
}

/** Selects the events in a range of ids. `ids` and `types` narrow the selection, unless they are empty. */
export interface EventFilter {
  from: number;
  to: number;
  ids: number[];
  types: string[];
}

/** Newest first. */
export function eventsMatching(store: Store, { from, to, ids, types }: EventFilter, limit: number): Event[] {
  return filtered
    .all(store, { from, to, limit, ids: JSON.stringify(ids), types: JSON.stringify(types) })
    .map(reviveEvent);
}

export function lastEvent<Type extends EventType>(
  store: Store,
  type: Type,
  throughId = Number.MAX_SAFE_INTEGER,
): EventOf<Type> | null {
  const row = latest.get(store, type, throughId);
  return row && reviveAs(type, row);
}

export function lastDetectorRun(
  store: Store,
  name: DetectorName,
  throughId = Number.MAX_SAFE_INTEGER,
): EventOf<'detector.ran'> | null {
  const row = latestRun.get(store, name, throughId);
  return row && reviveAs('detector.ran', row);
}

export function lastCheckEvent<Type extends 'base.checked' | 'base.bisected'>(
  store: Store,
  type: Type,
  check: string,
  throughId = Number.MAX_SAFE_INTEGER,
): EventOf<Type> | null {
  const row = latestOfCheck.get(store, type, check, throughId);
  return row && reviveAs(type, row);
}

export function allEvents<Type extends EventType>(store: Store, type: Type, afterId = 0): EventOf<Type>[] {
  return ofType.all(store, type, afterId).map((row) => reviveAs(type, row));
}

export function lastEventId(store: Store): number {
  return newest.one(store).id;
}

/** The newest `limit` events of these types, oldest first. */
export function recentEvents(store: Store, types: readonly EventType[], limit: number): Event[] {
  return recent.all(store, JSON.stringify(types), limit).map(reviveEvent).reverse();
}

/** Oldest first. */
export function detectorRunsSince(store: Store, name: DetectorName, since: number): EventOf<'detector.ran'>[] {
  return runsSince.all(store, name, since).map((row) => reviveAs('detector.ran', row));
}

export function eventsSince<Type extends EventType>(store: Store, type: Type, since: number): EventOf<Type>[] {
  return typeSince.all(store, type, since).map((row) => reviveAs(type, row));
}
