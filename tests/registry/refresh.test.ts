import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_PROGRESS } from '../../core/progress.js';
import { HOUR } from '../../core/time/duration.js';
import { closingCommit } from '../../detectors/silence-rules.js';
import { moveItem, resolveItem } from '../../registry/items.js';
import { refreshRegistry } from '../../registry/refresh.js';
import { listItems } from '../../store/items.js';
import { signalsOf } from '../../store/signals.js';
import { beads, commit, folder, git, repository, write } from '../support/files.js';
import { events, open } from '../support/session.js';

async function refresh({ store, root, config, clock }, files = {}) {
  write(root, files);
  clock.advance(HOUR);
  await refreshRegistry(store, root, config, NO_PROGRESS);
  return listItems(store, 'all');
}

test('reading a source again changes nothing, and is no signal', async () => {
  const session = open(folder({ 'TODO.md': '- [ ] Same\n- [ ] Same\n', '.beads/issues.jsonl': beads([{}]) }));
  const first = await refresh(session);
  expect(first.map(({ lastSignalAt }) => lastSignalAt)).toEqual([null, null, null]);
  expect(await refresh(session)).toEqual(first);
});

test('a line keeps its identity when it is moved, ticked or lightly reworded', async () => {
  const session = open();
  await refresh(session, {
    'TODO.md': '- [ ] Renew the domain\n- [ ] Write the upgrade guide\n- [ ] Review chapter 3\n',
  });
  const items = await refresh(session, {
    'TODO.md': '- [ ] Review chapter 4\n- [ ] Write the upgrading guide\n- [x] Renew the domain\n',
  });
  expect(items).toMatchObject([
    { id: 'item-1', state: 'done', line: 3 },
    { id: 'item-2', title: 'Write the upgrading guide', lastSignalAt: session.clock.now() },
    { id: 'item-3', state: 'open', vanishedAt: session.clock.now() },
    { id: 'item-4', title: 'Review chapter 4' },
  ]);
});

test.each([
  ['Fix the login bug', 'Fix the logout bug', 2],
  ['Send the contract to Alice', 'Send the contract to Bob', 2],
  ['Deploy the new billing service to production', 'Do not deploy the new billing service to production', 2],
  ['Deploy the new billing service to production', 'Don’t deploy the new billing service to production', 2],
  ['Fix C++ build', 'Fix C# build', 2],
  ['Recieve the payments', 'Receive our payment', 1],
  ['Write the upgrade guide', 'Write the upgrade guide today', 1],
])('editing %j to %j leaves %i in the registry', async (before, after, items) => {
  const session = open();
  await refresh(session, { 'TODO.md': `- [ ] ${before}` });
  expect(await refresh(session, { 'TODO.md': `- [ ] ${after}` })).toHaveLength(items);
});

test('the same line in two notes stays with its own note', async () => {
  const session = open(folder({ 'notes/b.md': '- [ ] Water\n' }), { sources: [{ path: 'notes' }] });
  await refresh(session);
  expect(await refresh(session, { 'notes/a.md': '- [ ] Water\n' })).toMatchObject([
    { id: 'item-1', file: 'notes/b.md' },
    { id: 'item-2', file: 'notes/a.md' },
  ]);
});

test('a bead that its tracker deleted is dropped, and one that is merely gone stays open', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}, {}]) }));
  await refresh(session);
  const items = await refresh(session, { 'beads.jsonl': beads([{ status: 'tombstone' }]) });
  expect(items.map(({ state }) => state)).toEqual(['dropped', 'open']);
});

test('items follow their file when it is renamed', async () => {
  const session = open(folder({ 'a.md': '- [ ] Keep me\n' }), { sources: [{ path: 'a.md' }] });
  await refresh(session);
  renameSync(join(session.root, 'a.md'), join(session.root, 'b.md'));
  session.config.sources = [{ path: 'b.md' }];
  expect(await refresh(session)).toMatchObject([{ id: 'item-1', file: 'b.md', vanishedAt: null }]);
});

test('the state that the author set is kept until the row changes', async () => {
  const session = open(folder({ 'beads.jsonl': beads([{}]) }));
  const [item] = await refresh(session);
  moveItem(session.store, item, 'parked', 'author');
  expect(await refresh(session)).toMatchObject([{ state: 'parked', sourceState: 'open' }]);
  expect(await refresh(session, { 'beads.jsonl': beads([{ status: 'in_progress' }]) })).toMatchObject([
    { state: 'open' },
  ]);
});

test('a broken line imports nothing from its source, and the other sources are still read', async () => {
  const session = open(folder({ 'TODO.md': '- [ ] Fine\n', 'beads.jsonl': `${beads([{}, {}])}{oops\n` }));
  expect(await refresh(session)).toMatchObject([{ title: 'Fine' }]);
  expect(events(session, 'source.unavailable')[0].cause).toMatch(/^beads\.jsonl:3: /);
});

test('a line with no date is dated by git blame, or else by when it was first seen', async () => {
  const session = open(repository({ 'TODO.md': '- [ ] Old\n' }, '2025-11-03T10:00:00Z'));
  expect(await refresh(session, { 'TODO.md': '- [ ] Uncommitted\n- [ ] Old\n' })).toMatchObject([
    { datedBy: 'first-seen', createdAt: session.clock.now() },
    { datedBy: 'blame', createdAt: Date.parse('2025-11-03T10:00:00Z'), lastSignalAt: null },
  ]);
});

test('a commit that names an item is a signal at the commit’s own time', async () => {
  const root = repository({ 'beads.jsonl': beads([{ id: 'gt-1' }, { id: 'gt-12' }, { id: 'gt-2' }]) });
  commit(root, 'Tidy up (gt-12)\n\nFixes GT-2.', {}, '2026-01-05T09:00:00Z');
  const session = open(root);
  const items = await refresh(session);
  expect(items.map(({ id }) => signalsOf(session.store, id))).toMatchObject([
    [],
    [{ kind: 'commit', at: Date.parse('2026-01-05T09:00:00Z'), closes: false }],
    [{ closes: true }],
  ]);
});

test('an item imported today is found in commits that were read before', async () => {
  const root = repository();
  commit(root, 'Start on gt-9', {}, '2026-01-02T00:00:00Z');
  const session = open(root);
  await refresh(session);
  await refresh(session, { 'beads.jsonl': beads([{ id: 'gt-9' }]) });
  expect(resolveItem(session.store, 'gt-9').lastSignalAt).toBe(Date.parse('2026-01-02'));
});

test('a commit on one of Steward’s own branches is no signal', async () => {
  const root = repository({ 'beads.jsonl': beads([{ id: 'gt-1' }]) });
  git(root, 'switch', '-c', 'steward/1-work');
  commit(root, 'Fixes gt-1', {}, '2026-01-05T09:00:00Z');
  expect(await refresh(open(root))).toMatchObject([{ lastSignalAt: null }]);
});

test('rows with the same id in two trackers are different items, but a row that moved between files keeps its item', async () => {
  const session = open(folder(), { sources: [{ path: 'a.csv' }] });
  await refresh(session, { 'a.csv': 'ID,Title,Status\n1,Pay rent,Open\n2,Call Bob,Open\n' });
  const config = { ...session.config, sources: [{ path: 'b.csv' }] };
  const items = await refresh(
    { ...session, config },
    { 'b.csv': 'ID,Title,Status\n1,Buy a boat,Done\n2,Call Bob,Done\n' },
  );
  expect(items.map(({ title, state }) => [title, state])).toEqual([
    ['Pay rent', 'open'],
    ['Call Bob', 'done'],
    ['Buy a boat', 'done'],
  ]);
});

test('a file that returns gets a new open item, if another file took its item while it was missing', async () => {
  const session = open(folder(), { sources: [{ path: 'home.md' }, { path: 'work.md' }] });
  await refresh(session, { 'home.md': '- [ ] Pay rent\n', 'work.md': '' });
  renameSync(join(session.root, 'home.md'), join(session.root, 'away'));
  await refresh(session, { 'work.md': '- [x] Pay rent\n' });
  renameSync(join(session.root, 'away'), join(session.root, 'home.md'));
  expect(await refresh(session)).toMatchObject([
    { file: 'work.md', state: 'done' },
    { file: 'home.md', state: 'open' },
  ]);
});

test('a line that is archived to done.txt is done, and has not vanished', async () => {
  const session = open();
  await refresh(session, { 'todo.txt': 'Call mum\n' });
  const items = await refresh(session, { 'todo.txt': '', 'done.txt': 'x 2026-01-07 Call mum\n' });
  expect(items).toMatchObject([{ state: 'done', vanishedAt: null }]);
});

test.each([
  ['Add logging\n\nThis does not fix gt-1 yet.', undefined],
  ['Doesn’t fix gt-1', undefined],
  ['Try to fix gt-1', undefined],
  ['Fixes gt-1, partly', undefined],
  ['Do not crash on save, fixes gt-1', 'Do not crash on save, fixes gt-1'],
  ['Do not crash (fixes gt-1)', 'Do not crash (fixes gt-1)'],
  ['Add logging\n\nIt was not logged. Fixes gt-1.', 'It was not logged. Fixes gt-1. (in: Add logging)'],
])('the commit %j has the closing text %j', async (message, words) => {
  const root = repository({ 'beads.jsonl': beads([{ id: 'gt-1' }]) });
  commit(root, message, {}, '2026-01-05T09:00:00Z');
  const session = open(root);
  await refresh(session);
  const signals = signalsOf(session.store, 'item-1');
  expect(signals).toHaveLength(1);
  expect(closingCommit(signals)?.text.slice(8)).toEqual(words);
});

test.each([true, false])(
  'a commit that was reverted finishes nothing (read before the revert: %s)',
  async (isReadBeforeRevert) => {
    const root = repository({ 'beads.jsonl': beads([{ id: 'gt-1' }]) });
    commit(root, 'Mend it\n\nFixes gt-1', { a: 'a' }, '2026-01-05T09:00:00Z');
    const session = open(root);
    if (isReadBeforeRevert) await refresh(session);
    commit(
      root,
      `Revert "Mend it"\n\nThis reverts commit ${git(root, 'rev-parse', 'HEAD').trim()}.`,
      { a: '' },
      '2026-01-06T09:00:00Z',
    );
    await refresh(session);
    const signals = signalsOf(session.store, 'item-1');
    expect(signals).toHaveLength(2);
    expect(closingCommit(signals)).toBeUndefined();
  },
);
