import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { vetoCard } from '../../app/usecases/veto-card.js';
import { makeStateFolder, workspaceAt } from '../../core/workspace.js';
import { recall } from '../../registry/recall.js';
import { integrityFaults } from '../../store/backup.js';
import { getCard } from '../../store/cards.js';
import { configDigests } from '../../store/changes.js';
import { lastEventId } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { jsonFaults } from '../../store/json-faults.js';
import { cli } from '../support/cli.js';
import { read, repository } from '../support/files.js';
import { commission, events, manualClock, open, outcomeOf, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

const FOLDER = fileURLToPath(new URL('formats', import.meta.url));

/**
 * For each format, how many rows each command lists from its store. Never edit a released format's file or its
 * numbers.
 */
const FORMATS = {
  '1.sql': {
    'item list --state all': 16,
    'commission list': 17,
    'card list --all': 11,
    'ruling list --all': 6,
    'report list': 6,
    'change list': 8,
    'finding list': 7,
    'lease history': 10,
    'trial list': 1,
    'job history export': 1,
    'action list': 1,
    log: 273,
  },
  '2.sql': {
    'item list --state all': 24,
    'commission list': 23,
    'card list --all': 22,
    'ruling list --all': 9,
    'report list': 10,
    'trial list': 1,
    'action list': 1,
    log: 767,
  },
};

/** The store that listed workspaces share has the same form, and some tables are used only there. */
const SHARED = '2-shared.sql';

function workspaceWith(file, sql = '') {
  const root = repository({
    ...settings({ jobs: { export: { schedule: '30 2 * * *', run: 'true' } } }),
    'TODO.md': '',
    'tasks.csv': 'Title,Status,Created\nRenew the domain,Someday,2026-06-01\nFile the receipts,Open,2026-06-01\n',
  });
  const workspace = workspaceAt(root);
  makeStateFolder(workspace);
  const db = new Database(workspace.database).unsafeMode();
  db.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL')
    .exec(read(FOLDER, file) + sql)
    .close();
  return root;
}

const schemaOf = ({ store }) => store.db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

test('every store format has a sample file', () => {
  expect(readdirSync(FOLDER).filter((file) => file !== SHARED)).toEqual(Object.keys(FORMATS));
  expect(open().store.db.pragma('user_version', { simple: true })).toBe(Object.keys(FORMATS).length);
});

function asWritten(file) {
  const db = new Database(':memory:').unsafeMode().exec(read(FOLDER, file));
  onTestFinished(() => db.close());
  return db;
}

/** Each column, as `table.column`. */
function columnsOf(db) {
  const tables = db.pragma('table_list').filter(({ type, name }) => type === 'table' && !name.startsWith('sqlite_'));
  return tables.flatMap(({ name }) => db.pragma(`table_info(${name})`).map((column) => `${name}.${column.name}`));
}

const tableOf = (column) => column.split('.')[0];

test('the newest samples have a row in every table, and a value in every new column', () => {
  const [earlier, newest] = Object.keys(FORMATS).slice(-2).map(asWritten);
  const samples = [newest, asWritten(SHARED)];
  const hasValue = (column) =>
    samples.some((db) => db.prepare(`SELECT 1 FROM ${tableOf(column)} WHERE ${column} NOTNULL`).get());
  const columns = columnsOf(open().store.db);
  const filledTables = columns.filter(hasValue).map(tableOf);
  expect(columns.map(tableOf).filter((table) => !filledTables.includes(table))).toEqual([]);
  const old = columnsOf(earlier);
  expect(columns.filter((column) => !old.includes(column) && !hasValue(column))).toEqual([]);
});

test.each([...Object.keys(FORMATS), SHARED])('opening %s keeps every value, and finds no fault', (file) => {
  const written = asWritten(file);
  const session = open(workspaceWith(file), { clock: manualClock('2027-01-30T12:00:00Z') });
  const { db } = session.store;
  // The migration rewrites the first, and any write sets the second.
  for (const column of columnsOf(written).filter((name) => !/^workspace\.(configured|last_seen_at)$/.test(name))) {
    const valuesIn = (store) =>
      store
        .prepare(`SELECT ${column} FROM ${tableOf(column)} ORDER BY 1`)
        .pluck()
        .all();
    expect(valuesIn(db), column).toEqual(valuesIn(written));
  }
  expect(schemaOf(session)).toEqual(schemaOf(open()));
  expect(integrityFaults(db)).toEqual([]);
  expect(jsonFaults(db)).toEqual([]);
});

test.each(Object.entries(FORMATS))(
  'the store in %s opens with all its rows, and can run new work',
  async (file, listed) => {
    const root = workspaceWith(file);
    const { json } = cli(root);
    for (const [command, rows] of Object.entries(listed))
      expect(await json(...command.split(' ')), command).toHaveLength(rows);
    expect(await json('commission', 'show', '6')).toMatchObject({
      state: 'passed',
      attempts: [{ provenance: 'mismatch', servedModels: ['scripted-small'] }, { provenance: 'verified' }],
    });
    expect(await json('trial', 'show', 'speed')).toMatchObject({ verdict: 'held' });

    const session = open(root, { clock: manualClock('2027-01-30T12:00:00Z') });
    // A migration that was edited after its release would show here.
    expect(schemaOf(session)).toEqual(schemaOf(open()));
    expect(integrityFaults(session.store.db)).toEqual([]);
    expect(recall(session.store, 'accountant').hits).toMatchObject([{ id: 'item-1' }]);
    const id = commission(session, 'echo Done', { kind: 'document' });
    const { report, problems } = await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(report.kind).toBe('night');
    // The sample's forge is not here.
    expect(problems.filter((problem) => !problem.startsWith('A pull request could not be read'))).toEqual([]);
    expect(lastEventId(session.store)).toBeGreaterThan(listed.log);
  },
);

test('a verdict from before proofs existed is unchanged, and new defaults do not count as edits by the author', () => {
  const session = open(workspaceWith('1.sql'));
  expect(outcomeOf(session, 'commission-6').attempt.verdict).toMatchObject({ result: 'passed', proof: null });
  expect(Object.keys(configDigests(session.store))).toContain('seats');
  expect(Object.keys(configDigests(session.store))).not.toContain('jobs');
  expect(Object.keys(configDigests(session.store))).not.toContain('autopilot');
  expect(Object.keys(configDigests(session.store))).not.toContain('orchestrator');
  expect(outcomeOf(open(workspaceWith('2.sql')), 'commission-18').attempt.verdict.proof).toBe('demonstrated');
});

test('recall finds part of a run of Chinese that a released store holds', () => {
  const { store } = open(workspaceWith('1.sql', "UPDATE items SET body = '修复退款金额的舍入' WHERE n = 2;"));
  expect(recall(store, '退款').hits).toMatchObject([{ id: 'item-2' }]);
});

test('an unverified change’s old gate card is withdrawn, so that a merge card can replace it', () => {
  const session = open(
    workspaceWith(
      '1.sql',
      `UPDATE commissions SET state = 'unverified' WHERE n = 1;
       UPDATE cards SET subject = 'gate/commission-1', state = 'open' WHERE n = 1;`,
    ),
  );
  expect(getCard(session.store, 'card-1').state).toBe('withdrawn');
  expect(events(session).at(-1)).toMatchObject({ type: 'card.withdrawn', card: 'card-1' });
});

test('a stand-in’s answer that a released store holds can be vetoed', () => {
  const byStandIn = "DROP TRIGGER rulings_no_update; UPDATE rulings SET warrant = 'stand-in' WHERE n = 3;";
  const session = open(workspaceWith('1.sql', byStandIn));
  expect(getItem(session.store, 'item-8').state).toBe('parked');
  expect(vetoCard(session, 'card-3', null).undone).toContain('item-8 is open again.');
});
