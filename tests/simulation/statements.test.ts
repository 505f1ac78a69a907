import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Statements } from './statements.mjs';

test('a query is not given an answer that a write, a trigger or a foreign key has made stale', () => {
  const db = new Database(':memory:');
  db.exec(`
    CREATE TABLE parents (id INTEGER PRIMARY KEY);
    CREATE TABLE children (parent REFERENCES parents ON DELETE CASCADE);
    CREATE VIRTUAL TABLE words USING fts5(text);
    CREATE TRIGGER born AFTER INSERT ON parents BEGIN INSERT INTO children VALUES (new.id); END;`);
  const statements = new Statements(db);
  const run = (sql) => statements.prepare(sql).run();
  const count = (from) => statements.prepare(`SELECT count(*) AS n FROM ${from}`).get().n;

  expect(count('children')).toBe(0);
  run('INSERT INTO parents VALUES (1), (2)');
  expect(count('children')).toBe(2);
  run('DELETE FROM parents WHERE id = 1');
  expect(count('children')).toBe(1);
  expect(count('children, words')).toBe(0);
  run("INSERT INTO words VALUES ('one')");
  expect(count('children, words')).toBe(1);
  run('DELETE FROM children');
  expect(count('children')).toBe(0);
  db.close();
});
