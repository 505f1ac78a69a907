/**
 * Takes the place of the SQLite driver, and watches each transaction on a store. Only one simulated process runs at a
 * time, and a transaction never waits, so they all share one real connection to each store. That saves the locks on each
 * read, and preparing every statement again in each new process.
 */
import { rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { running } from './machine.mjs';
import { Statements } from './statements.mjs';

const require = createRequire(import.meta.url);
const DRIVER = require.resolve('better-sqlite3/lib/database.js');
const Database = require(DRIVER);

/** By inode, since a store can be replaced while a process still has the old one open. */
const files = new Map();
const inodeOf = (path) => statSync(path, { throwIfNoEntry: false })?.ino;

require.cache[DRIVER].exports = function open(path, options) {
  const isStore = typeof path === 'string' && /(?<!\/restoring-\w+)\/steward\.db$/.test(path);
  return isStore ? connectionTo(files.get(inodeOf(path)) ?? openFile(path, options)) : new Database(path, options);
};

export function deleteStore(path) {
  const file = files.get(inodeOf(path));
  if (file) file.isDeleted = true;
  for (const suffix of ['', '-wal', '-shm']) rmSync(`${path}${suffix}`, { force: true });
  running().machine.noteActivity();
}

function openFile(path, options) {
  const db = new Database(path, { ...options, readonly: false });
  // No power cut is simulated.
  db.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF');
  const file = {
    db,
    inode: inodeOf(path),
    statements: new Statements(db),
    applied: new Set(),
    users: 0,
    commits: 0,
    isDeleted: false,
  };
  files.set(file.inode, file);
  return file;
}

/** Each of these makes SQLite prepare all its statements again, so it is done once for all processes. */
const SETTING = /^(foreign_keys = ON|temp_store)/;
const WITHOUT_EFFECT = /^(PRAGMA )?(synchronous|fullfsync|busy_timeout|shrink_memory)/;

/** What one process sees as its own connection. */
function connectionTo(file) {
  const { db, applied, statements } = file;
  const { process } = running();
  const isFirst = (name) => !applied.has(name) && applied.add(name);
  let ownCommits = 0;
  let isQueryOnly = false;
  const connection = Object.create(db, {
    open: { value: true, writable: true },
    inTransaction: { value: false, writable: true },
  });
  const dataVersion = { readonly: true, get: () => ({ data_version: file.commits - ownCommits }) };

  const exec = (sql) => {
    statements.forget();
    return db.exec(sql);
  };
  const transact = (change) => {
    if (!connection.open) throw new TypeError('The database connection is not open');
    if (isQueryOnly) throw new Error('attempt to write a readonly database');
    statements.prepare('BEGIN IMMEDIATE').run();
    connection.inTransaction = true;
    let crash = null;
    let result;
    try {
      const judgeWrite = process && running().machine.watchWrite(file, (sql) => statements.prepare(sql).get());
      result = change();
      if (process?.state === 'dead') throw new Error('killed');
      const write = judgeWrite?.();
      crash = write?.crash;
      if (crash !== 'before') statements.prepare('COMMIT').run();
      if (write) {
        file.commits += 1;
        ownCommits += 1;
      }
    } finally {
      connection.inTransaction = false;
      if (db.open && db.inTransaction) exec('ROLLBACK');
    }
    if (!crash) return result;
    running().machine.kill(process);
    throw new Error('killed');
  };

  file.users += 1;
  process?.onDeath.push(() => connection.close());
  return Object.assign(connection, {
    prepare: (sql) => (sql === 'PRAGMA data_version' ? dataVersion : statements.prepare(sql)),
    exec: (sql) => WITHOUT_EFFECT.test(sql) || exec(sql),
    function: (name, ...rest) => isFirst(name) && db.function(name, ...rest),
    transaction: (change) => ({ immediate: () => transact(change) }),
    pragma(text, options) {
      if (text === 'query_only = ON') isQueryOnly = true;
      if (text.startsWith('query_only')) return Number(isQueryOnly);
      if (WITHOUT_EFFECT.test(text) || (SETTING.test(text) && !isFirst(text))) return 0;
      return db.pragma(text, options);
    },
    close() {
      if (!connection.open) return;
      connection.open = false;
      if (--file.users > 0) return;
      files.delete(file.inode);
      db.close();
    },
  });
}
