/** A backup is the store itself, with one more table that holds the files beside it. */

import { randomBytes } from 'node:crypto';
import Database from 'better-sqlite3';
import { messageOf, StewardError } from '../core/errors.js';
import { jsonFaults } from './json-faults.js';
import { isBehind } from './migrate.js';
import type { Store } from './store.js';

export interface KeptFile {
  /** From the state folder. */
  path: string;
  content: Buffer;
}

function using<Result>(path: string, readonly: boolean, use: (db: Database.Database) => Result): Result {
  const db = new Database(path, { readonly, fileMustExist: true });
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** The store as of one instant, however busy it is. `files` is called after that, so no record lacks its file. */
export function writeBackup(store: Store, path: string, files: () => Iterable<KeptFile>): void {
  const copy = (db: Database.Database): void => void db.prepare('VACUUM INTO ?').run(path);
  using(store.db.name, true, copy);
  using(path, false, (db) => {
    db.exec('CREATE TABLE backup_files (path TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT');
    const insert = db.prepare('INSERT INTO backup_files VALUES (@path, @content)');
    db.transaction(() => {
      for (const file of files()) insert.run(file);
    })();
  });
}

export function isBackup(path: string): boolean {
  try {
    return using(
      path,
      true,
      (db) => db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'backup_files'").get() !== undefined,
    );
  } catch {
    return false;
  }
}

/** Refuses a file that is not a whole backup that this Steward can open. */
export function checkBackup(path: string, name: string): void {
  const refuse = (cause: string): StewardError =>
    new StewardError('bad-file', `${name} ${cause}. Nothing was changed.`);
  if (!isBackup(path)) throw refuse('is not a file that "steward backup" wrote, or it has been cut short');
  using(path, true, (db) => {
    isBehind(db);
    // Damaged JSON does not refuse a backup: one bad row must not keep the author from all the others.
    const [fault] = sqliteFaults(db);
    if (fault) throw refuse(`is damaged (${fault})`);
  });
}

/**
 * Turns a copy of a backup into a store. It gets a new id, so that orders left in Redis by the store that it replaces
 * are not taken for its own.
 */
export function unpackBackup(path: string, use: (file: KeptFile) => void): void {
  using(path, false, (db) => {
    for (const file of db.prepare<[], KeptFile>('SELECT path, content FROM backup_files').iterate()) use(file);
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
