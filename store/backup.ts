/** A backup is a copy of the store, plus one table that holds the files from the state folder. */

import { randomBytes } from 'node:crypto';
import Database from 'better-sqlite3';
import { messageOf, StewardError } from '../core/errors.js';
import { jsonFaults } from './json-faults.js';
import { needsMigration } from './migrate.js';
import type { Store } from './store.js';

export interface BackupFile {
  /** Relative to the state folder. */
  path: string;
  content: Buffer;
}

function withDatabase<Result>(path: string, readonly: boolean, use: (db: Database.Database) => Result): Result {
  const db = new Database(path, { readonly, fileMustExist: true });
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/**
 * Copies the store as of one instant, even while it is in use. `files` is called after the copy, so every record has
 * its file.
 */
export function writeBackup(store: Store, path: string, files: () => Iterable<BackupFile>): void {
  const copy = (db: Database.Database): void => void db.prepare('VACUUM INTO ?').run(path);
  withDatabase(store.db.name, true, copy);
  withDatabase(path, false, (db) => {
    db.exec('CREATE TABLE backup_files (path TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT');
    const insert = db.prepare('INSERT INTO backup_files VALUES (@path, @content)');
    db.transaction(() => {
      for (const file of files()) insert.run(file);
    })();
  });
}

export function isBackup(path: string): boolean {
  try {
    return withDatabase(
      path,
      true,
      (db) => db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'backup_files'").get() !== undefined,
    );
  } catch {
    return false;
  }
}

/** Throws unless the file is a complete backup that this version of Steward can open. */
export function checkBackup(path: string, name: string): void {
  const refuse = (cause: string): StewardError =>
    new StewardError('bad-file', `${name} ${cause}. Nothing was changed.`);
  if (!isBackup(path)) throw refuse('is not a file that "steward backup" wrote, or it has been cut short');
  withDatabase(path, true, (db) => {
    needsMigration(db);
    // Damaged JSON does not refuse a backup: one bad row must not keep the author from all the others.
    const [fault] = sqliteFaults(db);
    if (fault) throw refuse(`is damaged (${fault})`);
  });
}

/**
 * Turns a copy of a backup into a store. The store gets a new id, so that it ignores orders that the replaced store
 * left in Redis.
 */
export function unpackBackup(path: string, use: (file: BackupFile) => void): void {
  withDatabase(path, false, (db) => {
    for (const file of db.prepare<[], BackupFile>('SELECT path, content FROM backup_files').iterate()) use(file);
    db.exec(
      'DROP TABLE backup_files; DELETE FROM errands; DELETE FROM troubles; UPDATE lease SET expires_at = NULL; VACUUM',
    );
    db.prepare('UPDATE workspace SET id = ?').run(randomBytes(8).toString('hex'));
    db.pragma('journal_mode = WAL');
  });
}

/** Describes the damage in a store: in its pages, indexes and references or, if those are intact, in its JSON. */
export function integrityFaults(db: Database.Database): string[] {
  const faults = sqliteFaults(db);
  return faults.length > 0 ? faults : jsonFaults(db);
}

function sqliteFaults(db: Database.Database): string[] {
  try {
    const pages = db.prepare<[], string>('PRAGMA integrity_check').pluck().all();
    const links = db.prepare<[], { table: string; parent: string }>('PRAGMA foreign_key_check').all();
    return [
      ...pages.filter((line) => line !== 'ok'),
      ...links.map(({ table, parent }) => `a row of ${table} names a missing row of ${parent}`),
    ];
  } catch (error) {
    return [messageOf(error)];
  }
}
