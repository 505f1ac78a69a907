import { ProcessIdentity, thisProcess } from '../core/process/identity.js';
import { type HolderReply, HolderRequest, ReplyEnvelope } from '../core/records/holder-request.js';
import { record } from './events.js';
import { readJson } from './json.js';
import { query } from './query.js';
import type { Store } from './store.js';

/** A row of the table `errands`. The row exists only while the asker waits, and the events are the permanent record. */
export interface StoredRequest<Reply = ReplyEnvelope> {
  id: string;
  request: HolderRequest;
  asker: ProcessIdentity;
  /** The generation that took the request. */
  generation: number | null;
  reply: Reply | null;
}

interface Row {
  id: string;
  errand: string;
  asker: string;
  generation: number | null;
  reply: string | null;
}

const byId = query<[string], Row>('SELECT * FROM errands WHERE id = ?');
const every = query<[], Row>('SELECT * FROM errands ORDER BY n');
const insert = query<[string, string], { id: string }>(
  'INSERT INTO errands (errand, asker) VALUES (?, ?) RETURNING id',
);
const take = query<[number, string]>('UPDATE errands SET generation = ? WHERE id = ? AND generation IS NULL');
const setReply = query<[string, string]>('UPDATE errands SET reply = ? WHERE id = ?');
const remove = query<[string]>('DELETE FROM errands WHERE id = ?');

function revive({ id, generation, errand, asker, reply }: Row): StoredRequest {
  return {
    id,
    generation,
    request: readJson(HolderRequest, errand, `the request in ${id}`),
    asker: readJson(ProcessIdentity, asker, `the asker of ${id}`),
    reply: readJson(ReplyEnvelope, reply, `the reply to ${id}`),
  };
}

/** Only the reply's envelope is checked. The caller made the request, so the caller states the type of its result. */
export function findHolderRequest<Result>(store: Store, id: string): StoredRequest<HolderReply<Result>> | null;
export function findHolderRequest(store: Store, id: string): StoredRequest | null {
  const row = byId.get(store, id);
  return row && revive(row);
}

export function listHolderRequests(store: Store): StoredRequest[] {
  return every.all(store).map(revive);
}

export function insertHolderRequest(store: Store, request: HolderRequest): string {
  return store.write(() => {
    const { id } = insert.one(store, JSON.stringify(request), JSON.stringify(thisProcess()));
    record(store, { type: 'errand.asked', errand: id, kind: request.kind });
    return id;
  });
}

/** Returns false if the request was withdrawn or already taken. */
export function takeHolderRequest(store: Store, id: string, generation: number): boolean {
  return store.write(() => {
    const taken = take.run(store, generation, id) > 0;
    if (taken) record(store, { type: 'errand.taken', errand: id, generation });
    return taken;
  });
}

export function replyToHolderRequest(store: Store, id: string, reply: HolderReply<unknown>): void {
  setReply.run(store, JSON.stringify(reply), id);
}

export function removeHolderRequest(store: Store, id: string): void {
  remove.run(store, id);
}
