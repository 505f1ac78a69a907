import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { ReplyEnvelope } from '../../core/records/holder-request.js';
import { makeStateFolder, workspaceAt } from '../../core/workspace.js';
import { getAttempt } from '../../store/attempts.js';
import { eventsAfter } from '../../store/events.js';
import { readJson } from '../../store/json.js';
import { JSON_COLUMNS } from '../../store/json-faults.js';
import { cli } from '../support/cli.js';
import { folder, read, repository } from '../support/files.js';
import { open } from '../support/session.js';

const FORMATS = fileURLToPath(new URL('formats', import.meta.url));

/** A workspace with a store in that format, after `sql` has run on it. */
function workspaceWith(format, sql = '') {
  const root = repository({ 'TODO.md': '' });
  const workspace = workspaceAt(root);
  makeStateFolder(workspace);
  const db = new Database(workspace.database).unsafeMode();
  db.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL');
  db.exec(read(FORMATS, format) + sql);
  db.close();
  return root;
}

test.each([
  ['is not JSON', '["a"', 'it is not valid JSON'],
  ['has the wrong shape', '[1]', '0: Invalid input: expected string, received number'],
])('a column that %s gives an error that names it and says how to restore', async (_, text, cause) => {
  const { run } = cli(workspaceWith('2.sql', `UPDATE items SET labels = '${text}' WHERE n = 1;`));
  const { exit, stdout } = await run('item', 'show', '1', '--json');
  expect(exit).toBe(4);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'store-unavailable',
    message: `The store is damaged: the labels of item-1 cannot be read (${cause}). Restore a backup, with "steward restore FILE".`,
  });
});

test.each([
  ['an unknown type', 'item.eaten', '{}', 'is not a type of event'],
  ['data that does not fit its type', 'item.noted', '{"item":1}', 'item: Invalid input'],
])('an event with %s is damage', (_, type, data, cause) => {
  const { store } = open();
  store.db.prepare('INSERT INTO events (at, type, data) VALUES (0, ?, ?)').run(type, data);
  expect(() => eventsAfter(store, 0)).toThrow(cause);
});

test('verify reports each damaged column, and does not stop at the first', async () => {
  const damage = `UPDATE commissions SET terms = '{}' WHERE n = 1; UPDATE reports SET summary = '[' WHERE n = 2;`;
  const { exit, stdout } = await cli(workspaceWith('2.sql', damage)).run('verify', '--json');
  const [result] = JSON.parse(stdout);
  expect(exit).toBe(1);
  expect(result).toMatchObject({ check: 'store', result: 'fail', fix: expect.stringContaining('steward restore') });
  expect(result.detail).toContain('commissions.terms in row 1');
  expect(result.detail).toContain('reports.summary in row 2');
});

test('a backup that has a damaged column can still be restored', async () => {
  const { json } = cli(workspaceWith('2.sql', `UPDATE items SET labels = '[' WHERE n = 1;`));
  const backup = `${folder()}/backup`;
  await json('backup', backup);
  await json('restore', backup);
  expect(await json('item', 'show', '2')).toMatchObject({ id: 'item-2' });
});

test.each(['1.sql', '2.sql'])('the orders and outcomes in %s are read exactly as they were stored', (format) => {
  const { store } = open(workspaceWith(format));
  const rows = store.db.prepare('SELECT id, given_order, outcome FROM attempts').all();
  expect(rows).not.toHaveLength(0);
  for (const row of rows) {
    const { order, outcome } = getAttempt(store, row.id);
    expect(JSON.stringify(order)).toBe(row.given_order);
    expect(JSON.stringify(outcome)).toBe(row.outcome ?? 'null');
  }
});

test('verify knows every column that holds JSON', () => {
  const { db } = open(workspaceWith('2.sql')).store;
  // Events are checked by their type. A queue mark's name looks like JSON, but is only ever compared as text.
  const tables = db.prepare(
    "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT IN ('events', 'queue_marks')",
  );
  for (const table of tables.pluck().all()) {
    for (const row of db.prepare(`SELECT * FROM ${table}`).all()) {
      const jsonColumns = Object.keys(row).filter((column) => /^(\[\]|\[?\{"|\[\[?")/.test(row[column]));
      expect(Object.keys(JSON_COLUMNS[table] ?? {}), table).toEqual(expect.arrayContaining(jsonColumns));
    }
  }
});

test('the limits on new input do not apply to a stored value, but its shape does', () => {
  const schema = z.object({ id: z.string().regex(/^a/).max(1), n: z.number().min(0), pair: z.tuple([z.number()]) });
  expect(readJson(schema, '{"id":"bb","n":-1,"pair":[1]}', 'it')).toEqual({ id: 'bb', n: -1, pair: [1] });
  expect(() => readJson(schema, '{"id":"bb","n":"1","pair":[1]}', 'it')).toThrow('n: Invalid input');
  expect(() => readJson(schema, '{"id":"a","n":1,"pair":[]}', 'it')).toThrow('pair');
});

test('a reply holds any result, or an error', () => {
  expect(readJson(ReplyEnvelope, '{"result":null}', 'it')).toEqual({ result: null });
  expect(() => readJson(ReplyEnvelope, '{}', 'it')).toThrow('damaged');
  expect(() => readJson(ReplyEnvelope, '{"error":"no"}', 'it')).toThrow('damaged');
});

test('a card whose details do not fit its kind is named as damaged, by the list of cards and by verify', async () => {
  const damage = `UPDATE cards SET matter = '{"kind":"seat"}', state = 'open' WHERE n = 1;`;
  const { run } = cli(workspaceWith('2.sql', damage));
  expect((await run('card', 'list')).stderr).toContain('The store is damaged: the details of card-1 cannot be read');
  const verified = await run('verify');
  expect(verified.exit).toBe(1);
  expect(verified.stdout).toContain('the details of card-1 cannot be read');
});

test('a text that was read before gives a value of its own, and is checked again for another schema', () => {
  const Numbers = z.array(z.number());
  readJson(Numbers, '[1]', 'a list').push(2);
  expect(readJson(Numbers, '[1]', 'a list')).toEqual([1]);
  const Words = z.array(z.string());
  for (let time = 0; time < 2; time += 1) expect(() => readJson(Words, '[1]', 'a list')).toThrow('damaged');
});
