import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { makeStateFolder, workspaceAt } from '../../core/workspace.js';
import { recordAnswer } from '../../decisions/answer.js';
import { addItem } from '../../registry/items.js';
import { listItems } from '../../store/items.js';
import { openStore } from '../../store/open.js';
import { folder, git, repository } from '../support/files.js';
import { clause, ratifyClauses } from '../support/rulings.js';
import { commission, events, manualClock, open, runNight } from '../support/session.js';

test('state is private to the author and invisible to git', () => {
  const { workspace, root } = open(repository());
  expect(statSync(workspace.state).mode & 0o777).toBe(0o700);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('reading a workspace with no store does not create a store', () => {
  const workspace = workspaceAt(folder());
  expect(listItems(openStore(workspace, manualClock(), 'read'), 'all')).toEqual([]);
  expect(existsSync(workspace.state)).toBe(false);
});

test('events, verdicts and rulings can be neither changed nor deleted', async () => {
  const session = open(repository());
  commission(session, 'true');
  await runNight(session);
  recordAnswer(session.store, '1', { choice: 'keep', note: null, except: [], channel: 'cli' });
  ratifyClauses(session, clause('Offline', 'deny: [network]'));
  for (const table of ['events', 'verdicts', 'rulings', 'ratifications']) {
    expect(() => session.store.db.exec(`UPDATE ${table} SET at = 0`)).toThrow('append-only');
    expect(() => session.store.db.exec(`DELETE FROM ${table}`)).toThrow('append-only');
  }
});

test('a change and its event commit together or not at all', () => {
  const session = open();
  const failing = () =>
    session.store.write(() => {
      addItem(session.store, 'Half made');
      throw new Error('power cut');
    });
  expect(failing).toThrow('power cut');
  expect(listItems(session.store, 'all')).toEqual([]);
  expect(events(session)).toEqual([]);
});

test('commits are flushed to disk, in WAL mode too', () => {
  const store = openStore(workspaceAt(folder()), manualClock(), 'write');
  addItem(store, 'Anything');
  expect(['journal_mode', 'synchronous'].map((name) => store.db.pragma(name, { simple: true }))).toEqual(['wal', 2]);
});

test('a store from a newer Steward is refused and left as it was', () => {
  const { store, workspace, clock } = open();
  store.db.pragma('user_version = 999');
  store.close();
  const before = readFileSync(workspace.database);
  for (const access of ['read', 'write']) expect(() => openStore(workspace, clock, access)).toThrow('newer Steward');
  expect(readFileSync(workspace.database).equals(before)).toBe(true);
});

test('--now may write only to a store that was created with --now', () => {
  const { workspace, clock } = open();
  expect(() => openStore(workspace, clock, 'simulate')).toThrow('--now may not write here');
  const replay = workspaceAt(folder());
  openStore(replay, clock, 'simulate').close();
  expect(addItem(openStore(replay, clock, 'simulate'), 'Again').id).toBe('item-1');
});

test('a new store is opened although another process is creating it at that moment', async () => {
  const workspace = workspaceAt(folder());
  makeStateFolder(workspace);
  const holdLock = `
    const { parentPort, workerData: [driver, path] } = require('node:worker_threads');
    const db = require(driver)(path).exec('BEGIN IMMEDIATE');
    parentPort.postMessage('locked');
    setTimeout(() => db.close(), 300);`;
  const driver = createRequire(import.meta.url).resolve('better-sqlite3');
  await once(new Worker(holdLock, { eval: true, workerData: [driver, workspace.database] }), 'message');
  const store = openStore(workspace, manualClock(), 'write');
  expect(store.db.pragma('journal_mode', { simple: true })).toBe('wal');
  store.close();
});
