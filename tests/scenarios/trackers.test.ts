import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { resolveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { openFindings } from '../../store/findings.js';
import { countItems } from '../../store/items.js';
import { cli } from '../support/cli.js';
import { beads, commit, folder, repository, write } from '../support/files.js';
import { findingsAfterSweep, openWithSettings, times } from '../support/findings.js';
import { events, open, runNight, runSweep } from '../support/session.js';

const issues = (n) =>
  JSON.stringify(
    Array.from({ length: n }, (_, i) => ({
      number: i + 1,
      title: `Issue ${i + 1}`,
      state: 'OPEN',
      createdAt: '2026-01-07T00:00:00Z',
    })),
  );
const fromCommand = (files, make) =>
  openWithSettings({ sources: [{ command: 'cat issues.json', format: 'github' }] }, files, make);

test('a deleted row is marked as vanished and not as done, and its finding closes when the row returns', async () => {
  const session = open(folder({ 'todo.txt': 'Pay the rent\nCall Ana\n' }));
  await findingsAfterSweep(session);
  write(session.root, { 'todo.txt': 'Call Ana\n' });
  expect(await findingsAfterSweep(session, 'closure')).toMatchObject([
    { item: 'item-1', class: 'vanished', state: 'carded' },
  ]);
  expect(countItems(session.store)).toMatchObject({ open: 2 });
  write(session.root, { 'todo.txt': 'Call Ana\nPay the rent\n' });
  expect(await findingsAfterSweep(session, 'closure')).toEqual([]);
  expect(openCards(session.store)).toEqual([]);
});

test('a command that lists only its first 30 rows closes nothing, and the report says why that may be', async () => {
  const session = fromCommand({ 'issues.json': issues(45) });
  await findingsAfterSweep(session);
  write(session.root, { 'issues.json': issues(30) });
  const { report } = await runNight(session);
  expect(countItems(session.store).open).toBe(45);
  expect(openFindings(session.store, 'closure')).toHaveLength(15);
  expect(report.markdown).toContain('lists exactly 30 issues');
});

test.each([
  ['fails', (root) => rmSync(join(root, 'issues.json')), 'exited with status 1'],
  ['prints nothing', (root) => write(root, { 'issues.json': '' }), 'there is nothing here'],
  ['is cut short', (root) => write(root, { 'issues.json': issues(3).slice(0, -30) }), 'cut short'],
])('a source that %s is unavailable, and its items are kept', async (_, damage, cause) => {
  const session = fromCommand({ 'issues.json': issues(3) });
  await findingsAfterSweep(session);
  damage(session.root);
  const { unread } = await runSweep(session);
  expect(unread[0].cause).toEqual(expect.stringContaining(cause));
  expect(openFindings(session.store)).toEqual([]);
  expect(countItems(session.store).open).toBe(3);
  expect(problemsIn(session.store, session.config).join()).toContain(cause);
});

test('a commit names a GitHub issue by its number, and only new commits are read', async () => {
  const session = fromCommand({ 'issues.json': issues(3) }, repository);
  commit(session.root, 'Mend the pager\n\nFixes #2, and see other/repo#3', {}, '2026-01-07T10:00:00Z');
  expect(await findingsAfterSweep(session, 'closure')).toMatchObject([
    { item: resolveItem(session.store, '#2').id, class: 'finished-by-commit' },
  ]);
  await findingsAfterSweep(session);
  commit(session.root, 'Tidy');
  await findingsAfterSweep(session);
  expect(events(session, 'history.read').map(({ commits }) => commits)).toEqual([2, 1]);
});

test('a threshold date opens its task although the file has not changed', async () => {
  const session = open(folder({ 'todo.txt': 'Renew the lease t:2026-01-10\n' }));
  await findingsAfterSweep(session);
  expect(countItems(session.store).parked).toBe(1);
  expect(await findingsAfterSweep(session, 'silence', 3)).toEqual([]);
  expect(countItems(session.store).open).toBe(1);
});

test('two imports of one large source at the same moment add each row once', async () => {
  const root = folder({ 'a.jsonl': beads(times(9000, { description: 'x'.repeat(200) })) });
  const { json } = cli(root);
  await json('item', 'add', 'Mine');
  const results = await Promise.all([json('import', 'a.jsonl'), json('import', 'a.jsonl')]);
  expect(results[0].added + results[1].added).toBe(9000);
  expect((await json('status')).items.open).toBe(9001);
});

test('a source over the limit on items is refused with that limit, and makes no store', async () => {
  const root = folder({ 'todo.txt': 'Task\n'.repeat(1_000_001) });
  expect(await cli(root).run('import', 'todo.txt')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('limit of 1,000,000 items'),
  });
  expect(existsSync(join(root, '.steward'))).toBe(false);
});
