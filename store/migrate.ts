import type { Database } from 'better-sqlite3';
import { StewardError } from '../core/errors.js';
import { firstNight } from './migrations/001-first-night.js';
import { proof } from './migrations/002-proof.js';

/** Forward only. A store's `user_version` is the number of migrations applied. Never edit a released migration. */
const MIGRATIONS: readonly string[] = [firstNight, proof];

/** Whether the store lacks a migration. Throws for a store from a newer Steward. */
export function needsMigration(db: Database): boolean {
  const version = versionOf(db);
  if (version > MIGRATIONS.length) {
    throw new StewardError(
      'store-newer',
      `${db.name} was written by a newer Steward (format ${version}; this one knows up to ${MIGRATIONS.length}). ` +
        'Nothing was changed. Upgrade Steward to open it.',
    );
  }
  return version < MIGRATIONS.length;
}

/**
 * Call this inside a write transaction. The version is read under the lock, so it is safe for two processes to race
 * here.
 */
export function migrate(db: Database): void {
  if (!needsMigration(db)) return;
  for (const sql of MIGRATIONS.slice(versionOf(db))) db.exec(sql);
  db.pragma(`user_version = ${MIGRATIONS.length}`);
}

function versionOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}
