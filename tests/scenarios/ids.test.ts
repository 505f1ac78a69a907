import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { backUp } from '../../app/operations/backup.js';
import { restore } from '../../app/operations/restore.js';
import { DAY, MINUTE } from '../../core/time/duration.js';
import { requeueCommission } from '../../decisions/work.js';
import { readHistory } from '../../registry/history.js';
import { addItem } from '../../registry/items.js';
import { exportReports } from '../../reports/publish/export.js';
import { signalsOf } from '../../store/signals.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { commission, manualClock, open, outcomeOf, runNight } from '../support/session.js';

const dateOf = ({ clock }, later = 0) => new Date(clock.now() + later).toISOString();

function cloneOf(origin) {
  const root = folder();
  git(root, 'clone', origin, '.');
  return root;
}

function openLater(root, later) {
  const clock = manualClock();
  clock.advance(later);
  return open(root, { clock });
}

/** Has a change made, and returns its branch. */
async function work(session, file, title = 'Some work') {
  const id = commission(session, `echo x > ${file}`, { title, checks: ['true'] });
  await runNight(session);
  return outcomeOf(session, id).attempt.branch;
}

async function commitSignals({ store, root }, item = 'item-1') {
  await readHistory(store, root);
  return signalsOf(store, item).filter(({ kind }) => kind === 'commit');
}

const WAYS_TO_MERGE = {
  merge: (root, branch) => git(root, 'merge', '--no-ff', branch),
  squash: (root, branch, date) => {
    git(root, 'merge', '--squash', branch);
    git(root, 'commit', '--no-edit', '--date', date);
  },
  'reworded pick': (root, branch) => {
    git(root, 'cherry-pick', branch);
    git(root, 'commit', '--amend', '-m', `Reworded\n\n${git(root, 'log', '-1', '--format=%b')}`);
  },
};

describe.each(Object.entries(WAYS_TO_MERGE))('by a %s', (_, merge) => {
  test('another clone’s later work finishes nothing here, though its ids are the same, and this store’s own work does', async () => {
    const here = open(repository());
    const own = await work(here, 'mine');
    const there = openLater(cloneOf(here.root), DAY);
    const theirs = await work(there, 'theirs');
    git(here.root, 'fetch', there.root, `${theirs}:refs/remotes/there/work`);
    here.clock.advance(2 * DAY);
    merge(here.root, 'there/work', dateOf(here));
    expect(await commitSignals(here)).toEqual([]);
    merge(here.root, own, dateOf(here));
    expect(await commitSignals(here)).toMatchObject([{ closes: true }]);
  });
});

test('a new store does not take an old branch for its own, or for a signal', async () => {
  const old = open(repository());
  const oldBranch = await work(old, 'old');
  const oldTip = git(old.root, 'rev-parse', oldBranch);
  for (const path of [old.workspace.state, old.workspace.stateLink]) rmSync(path, { recursive: true });
  const session = openLater(old.root, 1);
  expect(await work(session, 'new')).toBe(`${oldBranch}-2`);
  git(session.root, 'merge', oldBranch);
  session.clock.advance(400 * DAY);
  await runNight(session);
  expect(await commitSignals(session)).toEqual([]);
  expect(outcomeOf(session, 'commission-1').state).toBe('passed');
  expect(git(session.root, 'rev-parse', oldBranch)).toBe(oldTip);
});

test('a restored store knows its work from before the backup, and not the work since', async () => {
  const old = open(repository());
  const before = await work(old, 'before');
  const backup = join(folder(), 'backup');
  backUp(old.store, backup);
  const since = await work(old, 'since');
  rmSync(old.workspace.state, { recursive: true });
  await restore(old, backup);
  const session = open(old.root);
  const unrelated = addItem(session.store, 'Unrelated');
  for (const branch of [before, since]) git(session.root, 'merge', '--no-ff', branch);
  expect(await commitSignals(session)).toMatchObject([{ closes: true }]);
  expect(await commitSignals(session, unrelated.id)).toEqual([]);
});

test('a fresh clone’s branch does not take the name of a remote one', async () => {
  const origin = open(repository());
  const branch = await work(origin, 'old');
  expect(await work(open(cloneOf(origin.root)), 'new')).toBe(`${branch}-2`);
});

test('an earlier store’s kept attempt is not overwritten', async () => {
  const session = open(repository());
  const ref = 'refs/steward/attempts/commission-1.1';
  git(session.root, 'update-ref', ref, 'main');
  const id = commission(session, 'echo x > a', { checks: ['false'] });
  await runNight(session);
  const first = outcomeOf(session, id).attempt.outcome.changes.candidate.commit;
  session.clock.advance(MINUTE);
  requeueCommission(session.store, id);
  await runNight(session);
  expect(git(session.root, 'rev-parse', ref)).toBe(git(session.root, 'rev-parse', 'main'));
  expect(git(session.root, 'rev-parse', `${ref}-2`)).toBe(first);
});

test.each([
  ['Some work\n\nCommission: commission-1\nCloses: item-1', 0, 1],
  ['Some work (#12)\n\nCommission: commission-1\nCloses: item-1', DAY, 1],
  ['Other work\n\nCommission: commission-1\nCloses: item-1', DAY, 0],
  ['Some work\n\nCommission: commission-2\nCloses: item-1', DAY, 0],
  ['Some work\n\nCommission: commission-1\nCloses: item-1', -10_000, 0],
  ['Some work\n\nFixes item-1.\n\nCommission: commission-1\nCloses: item-2', DAY, 0],
  ['By hand\n\nCloses: item-1', -MINUTE - 10_000, 0],
  ['By hand\n\nCloses: item-1', -MINUTE, 1],
])('with no Steward-Id, %j, written %i ms after the attempt, finishes %i items', async (message, later, count) => {
  const session = open(repository());
  commission(session, 'echo x > a', { checks: ['true'] });
  session.clock.advance(MINUTE);
  await runNight(session);
  commit(session.root, message, {}, dateOf(session, later));
  session.clock.advance(DAY);
  expect(await commitSignals(session)).toHaveLength(count);
});

test('an export does not write over another store’s report of the same day', async () => {
  const out = folder();
  const first = open();
  const second = openLater(folder(), MINUTE);
  commission(second, 'echo Done', { kind: 'document' });
  for (const session of [first, second]) await runNight(session);
  const [path] = exportReports(first, out).written;
  const marked = read(path);
  const asFirstReleased = marked.replace(/<!-- staged.*\n$/, '');
  for (const page of [marked, asFirstReleased]) {
    write('/', { [path]: page });
    exportReports(second, out);
    expect(read(path)).toBe(page);
  }
  exportReports(first, out);
  expect(read(path)).toBe(marked);
  expect(readdirSync(out).filter((name) => name.includes('report-1'))).toHaveLength(2);
});
