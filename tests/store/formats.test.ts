import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { makeStateFolder, workspaceAt } from '../../src/core/workspace.js';
import { recall } from '../../src/registry/recall.js';
import { integrityFaults } from '../../src/store/backup.js';
import { lastEventId } from '../../src/store/events.js';
import { cli } from '../support/cli.js';
import { read, repository } from '../support/files.js';
import { commission, manualClock, open, outcomeOf, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

const FOLDER = fileURLToPath(new URL('formats', import.meta.url));

/** For each released format: how many rows each command lists from its store. Neither that file nor these may be edited. */
const RELEASED = {
  '1.sql': {
    ...{ 'item list --state all': 16, 'commission list': 17, 'card list --all': 11, 'ruling list --all': 6 },
    ...{ 'report list': 6, 'change list': 8, 'finding list': 7, 'lease history': 10, 'trial list': 1 },
    ...{ 'job history export': 1, 'action list': 1, log: 273 },
  },
};

function workspaceWith(file) {
  const root = repository({
    ...settings({ jobs: { export: { schedule: '30 2 * * *', run: 'true' } } }),
    'TODO.md': '',
  });
  const workspace = workspaceAt(root);
  makeStateFolder(workspace);
  const db = new Database(workspace.database).unsafeMode();
  db.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL').exec(read(FOLDER, file)).close();
  return root;
}

const schemaOf = ({ store }) => store.db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

test('every format has a store here', () => {
  expect(readdirSync(FOLDER)).toEqual(Object.keys(RELEASED));
  expect(open().store.db.pragma('user_version', { simple: true })).toBe(Object.keys(RELEASED).length);
});

test.each(Object.entries(RELEASED))('the store in %s opens whole, and its work goes on', async (file, listed) => {
  const root = workspaceWith(file);
  const { json } = cli(root);
  for (const [command, rows] of Object.entries(listed))
    expect(await json(...command.split(' ')), command).toHaveLength(rows);
  expect(await json('commission', 'show', '6')).toMatchObject({
    state: 'passed',
    attempts: [{ provenance: 'mismatch', servedModels: ['scripted-small'] }, { provenance: 'verified' }],
  });
  expect(await json('trial', 'show', 'speed')).toMatchObject({ verdict: 'held' });

  const session = open(root, { clock: manualClock('2027-01-20T12:00:00Z') });
  // A migration that was edited after its release would show here.
  expect(schemaOf(session)).toEqual(schemaOf(open()));
  expect(integrityFaults(session.store.db)).toEqual([]);
  expect(recall(session.store, 'accountant').hits).toMatchObject([{ id: 'item-1' }]);
  const id = commission(session, 'echo Done', { kind: 'document' });
  const { report, problems } = await runNight(session);
  expect([outcomeOf(session, id).state, report.kind, problems]).toEqual(['passed', 'night', []]);
  expect(lastEventId(session.store)).toBeGreaterThan(listed.log);
});
