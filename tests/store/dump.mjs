// Prints a store as SQL text, for tests/store/formats: node tests/store/dump.mjs WORKSPACE
import { realpathSync } from 'node:fs';
import { hostname } from 'node:os';
import Database from 'better-sqlite3';

const root = realpathSync(process.argv[2]);
const db = new Database(`${root}/.steward/steward.db`, { readonly: true });
const shadows = db.pragma('table_list').flatMap(({ name, type }) => (type === 'shadow' ? name : []));
const objects = db.prepare("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'").all();
const tables = objects.filter(({ type }) => type === 'table');

function inserts({ name }) {
  const columns = db.pragma(`table_info(${name})`).map((column) => `"${column.name}"`);
  const values = db.prepare(`SELECT ${columns.map((column) => `quote(${column})`).join(" || ',' || ")} FROM ${name}`);
  return values
    .pluck()
    .all()
    .map((row) => `REPLACE INTO ${name} VALUES (${row})`);
}

const statements = [
  'PRAGMA foreign_keys = OFF',
  `PRAGMA user_version = ${db.pragma('user_version', { simple: true })}`,
  ...tables.filter(({ name }) => !shadows.includes(name)).map(({ sql }) => sql),
  ...tables.filter(({ sql }) => !sql.includes('VIRTUAL TABLE')).flatMap(inserts),
  // Last, so that no trigger fires for the rows above.
  ...objects.filter(({ type }) => type !== 'table').map(({ sql }) => sql),
];
console.log(
  `${statements.join(';\n')};`.replaceAll(root, '/workspace').replaceAll(`"${hostname()} pid:`, '"host pid:'),
);
