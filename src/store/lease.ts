import type { Lease } from '../core/records/generation.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

const select = query<[], Stored<Lease>>(
  'SELECT generation, holder, process, reason, started_at AS startedAt, expires_at AS expiresAt FROM lease',
);
const replace = query<[Stored<Lease>]>(
  'REPLACE INTO lease VALUES (1, @generation, @holder, @process, @reason, @startedAt, @expiresAt)',
);
const expire = query<[number | null]>('UPDATE lease SET expires_at = ?');

export function getLease(store: Store): Lease | null {
  const row = select.get(store);
  return row && { ...row, process: JSON.parse(row.process) };
}

export function putLease(store: Store, lease: Lease): void {
  replace.run(store, { ...lease, process: JSON.stringify(lease.process) });
}

export function setLeaseExpiry(store: Store, expiresAt: number | null): void {
  expire.run(store, expiresAt);
}
