import type { Mandate } from '../core/records/ruling.js';
import { record } from './events.js';
import { readJson, Strings } from './json.js';
import { nextNumber } from './numbers.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

const latest = query<[], Stored<Mandate>>(
  'SELECT id, topics, granted_at AS grantedAt, until, revoked_at AS revokedAt FROM mandates ORDER BY n DESC LIMIT 1',
);
const insert = query<[string, number, number], { id: string }>(
  `INSERT INTO mandates (n, topics, granted_at, until) VALUES (${nextNumber('mandates')}, ?, ?, ?) RETURNING id`,
);
const revoke = query<[number, string]>('UPDATE mandates SET revoked_at = ? WHERE id = ?');

export function latestMandate(store: Store): Mandate | null {
  const row = latest.get(store);
  return row && { ...row, topics: readJson(Strings, row.topics, `the topics of ${row.id}`) };
}

export function liveMandate(store: Store): Mandate | null {
  const mandate = latestMandate(store);
  if (!mandate || mandate.revokedAt !== null) return null;
  return store.clock.now() < mandate.until ? mandate : null;
}

/** The new mandate replaces any earlier mandate. */
export function grantMandate(store: Store, topics: string[], until: number): Mandate {
  return store.write(() => {
    revokeMandate(store);
    const grantedAt = store.clock.now();
    const { id } = insert.one(store, JSON.stringify(topics), grantedAt, until);
    record(store, { type: 'mandate.granted', mandate: id, topics: topics.join(', '), until });
    return { id, topics, grantedAt, until, revokedAt: null };
  });
}

/** Returns false if no mandate was in force. */
export function revokeMandate(store: Store): boolean {
  const mandate = liveMandate(store);
  if (!mandate) return false;
  store.write(() => {
    revoke.run(store, store.clock.now(), mandate.id);
    record(store, { type: 'mandate.revoked', mandate: mandate.id });
  });
  return true;
}
