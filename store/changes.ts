import { z } from 'zod';
import { type Change, ChangeSubject, Checkback, type CheckbackResult } from '../core/records/change.js';
import { clip } from '../core/text/text.js';
import { DAY } from '../core/time/duration.js';
import { correctedAt, ERA } from './clock/corrected-times.js';
import { record } from './events.js';
import { readJson } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

const Checkbacks = z.array(Checkback);
export const ConfigDigests = z.record(z.string(), z.string());

type Row = Stored<Change>;

const CHECKED_AT = correctedAt('checkbacks');
/** A check-back that was made only because the clock was ahead does not count. */
const WAS_EARLY = `(${CHECKED_AT} < checkbacks.at AND ${CHECKED_AT} < changes.at + days * ${DAY})`;

const SELECT = `
  SELECT id, text, intent, subject, at, mended_at AS mendedAt,
    (SELECT json_group_array(json_object('days', days, 'result', result, 'method', method, 'limit', its_limit, 'at', ${CHECKED_AT}) ORDER BY days)
      FROM checkbacks WHERE change = changes.id AND NOT ${WAS_EARLY}) AS checkbacks
  FROM changes`;

const byId = query<[string], Row>(`${SELECT} WHERE id = ?`);
const every = query<[], Row>(`${SELECT} ORDER BY n`);
const insert = query<[string, string, string, number], { id: string }>(
  `INSERT INTO changes (n, text, intent, subject, at) VALUES (${nextNumber('changes')}, ?, ?, ?, ?) RETURNING id`,
);
const insertCheckback = query<[Checkback & { change: string }]>(
  `INSERT OR IGNORE INTO checkbacks VALUES (@change, @days, @result, @method, @limit, @at, ${ERA})`,
);
const setFixedAt = query<[number, string]>('UPDATE changes SET mended_at = ? WHERE id = ?');
const selectDigests = query<[], { digests: string | null }>('SELECT configured AS digests FROM workspace');
const updateDigests = query<[string]>('UPDATE workspace SET configured = ?');

function revive(row: Row): Change {
  return {
    ...row,
    subject: readJson(ChangeSubject, row.subject, `the subject of ${row.id}`),
    checkbacks: readJson(Checkbacks, row.checkbacks, `the check-backs of ${row.id}`),
  };
}

export function getChange(store: Store, id: string): Change {
  return revive(byId.one(store, id));
}

/** Oldest first. */
export function listChanges(store: Store): Change[] {
  return every.all(store).map(revive);
}

export function addChange(store: Store, text: string, intent: string, subject: ChangeSubject): string {
  return store.write(() => {
    const { id } = insert.one(store, text, intent, JSON.stringify(subject), store.clock.now());
    record(store, { type: 'change.recorded', change: id, kind: subject.kind, text: clip(text, 300) });
    return id;
  });
}

export function addCheckback(store: Store, change: string, days: number, measured: CheckbackResult): void {
  store.write(() => {
    if (insertCheckback.run(store, { ...measured, change, days, at: store.clock.now() }) > 0)
      record(store, { type: 'change.checked', change, days, result: measured.result });
  });
}

export function markChangeFixed(store: Store, change: string): void {
  store.write(() => {
    setFixedAt.run(store, store.clock.now(), change);
    record(store, { type: 'change.mended', change });
  });
}

/** A digest of each key of steward.yaml, as last read. Null before the first read. */
export function configDigests(store: Store): Record<string, string> | null {
  return readJson(ConfigDigests, selectDigests.one(store).digests, 'the digests of steward.yaml');
}

export function setConfigDigests(store: Store, digests: Record<string, string>): void {
  updateDigests.run(store, JSON.stringify(digests));
}
