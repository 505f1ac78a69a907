import type { Handoff } from '../core/records/handoff.js';
import { readJson, Strings } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

export type NewHandoff = Pick<Handoff, 'trigger' | 'from' | 'reason' | 'override' | 'dueAt'>;

const SELECT = `
  SELECT id, state, cause AS "trigger", from_seat AS "from", reason, override, due_at AS dueAt, in_flight AS inFlight,
    successor, why, briefing, served_model AS servedModel
  FROM handoffs`;

const byId = query<[string], Stored<Handoff>>(`${SELECT} WHERE id = ?`);
const pending = query<[], Stored<Handoff>>(`${SELECT} WHERE state NOT IN ('transferred', 'dropped')`);
const lastDone = query<[], Stored<Handoff>>(`${SELECT} WHERE state = 'transferred' ORDER BY n DESC LIMIT 1`);
const insert = query<[NewHandoff], { id: string }>(`
  INSERT INTO handoffs (n, state, cause, from_seat, reason, override, due_at, in_flight)
  VALUES (${nextNumber('handoffs')}, 'scheduled', @trigger, @from, @reason, @override, @dueAt, '[]') RETURNING id`);
const update = query<[Stored<Handoff>]>(`
  UPDATE handoffs SET state = @state, cause = @trigger, reason = @reason, override = @override, in_flight = @inFlight,
    successor = @successor, why = @why, briefing = @briefing, served_model = @servedModel
  WHERE id = @id`);

function revive(row: Stored<Handoff>): Handoff {
  return { ...row, inFlight: readJson(Strings, row.inFlight, `the attempts in flight of ${row.id}`) };
}

export function getHandoff(store: Store, id: string): Handoff {
  return revive(byId.one(store, id));
}

/** The handoff that is scheduled or in progress, if any. */
export function pendingHandoff(store: Store): Handoff | null {
  const row = pending.get(store);
  return row && revive(row);
}

/** While a handoff is in progress, the generation dispatches nothing. */
export function isHandingOff(store: Store): boolean {
  const handoff = pendingHandoff(store);
  return handoff !== null && handoff.state !== 'scheduled';
}

export function lastTransfer(store: Store): Handoff | null {
  const row = lastDone.get(store);
  return row && revive(row);
}

export function insertHandoff(store: Store, handoff: NewHandoff): Handoff {
  return getHandoff(store, insert.one(store, handoff).id);
}

export function updateHandoff(store: Store, handoff: Handoff): void {
  update.run(store, { ...handoff, inFlight: JSON.stringify(handoff.inFlight) });
}
