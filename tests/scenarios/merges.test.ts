import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { mergesOf, pendingMerges } from '../../store/merges.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, write } from '../support/files.js';
import { inHome } from '../support/git-work.js';
import { callTool, provider } from '../support/provider.js';
import { answer, killedAt } from '../support/rulings.js';
import { openWithSeats } from '../support/seats.js';
import { brief, commission, events, runNight } from '../support/session.js';
import { latch, liveWorkspace, settings } from '../support/unattended.js';

const PROJECT = {
  a: '1\n',
  b: '1\n',
  'check.sh': 'test $(($(cat a) + $(cat b))) -lt 4 || { echo "too much"; exit 1; }\n',
};

/** A workspace in which a change to `a` has been judged. */
async function withJudgedChange({ keys = {}, files = {}, run = 'echo 2 > a', checks = ['sum'] } = {}) {
  const live = liveWorkspace({ redis: 'off', checks: { sum: 'sh check.sh' }, ...keys }, { ...PROJECT, ...files });
  const id = commission(live, run, { title: 'Raise a', checks });
  await runNight(live);
  const tip = (name = 'main') => git(live.root, 'rev-parse', name);
  return {
    ...live,
    id,
    tip,
    candidate: tip('steward/1-raise-a'),
    merge: (...flags) => live.run('commission', 'merge', id, ...flags),
    snapshot: () => [tip(), git(live.root, 'status', '--porcelain', '--ignored'), read(live.root, 'a')],
    states: () => ({ commission: getCommission(live.store, id).state, item: getItem(live.store, 'item-1').state }),
  };
}

test('the card shows the diffstat, the checks, the model and the cost, and its answer merges and closes the item', async () => {
  const { root, json, tip, candidate, states } = await withJudgedChange();
  const [card] = await json('card', 'list');
  expect(card.evidence.map(({ label, text }) => `${label}: ${text}`)).toEqual([
    'Change: 1 file, +1 −1: a',
    'Checks: sum: pass before, pass after',
    'Model: none: a command did it',
    'Cost: nothing',
    'Branch: steward/1-raise-a',
  ]);
  write(root, { b: 'unsaved\n' });
  await json('card', 'answer', card.id, 'merge');
  expect(tip()).toEqual(candidate);
  expect(read(root, 'a')).toBe('2\n');
  expect(read(root, 'b')).toBe('unsaved\n');
  expect(states()).toEqual({ commission: 'merged', item: 'done' });
  expect((await json('verify')).every(({ result }) => result === 'pass')).toBe(true);
});

test('a model’s change shows which model served it, and what it cost', async () => {
  const server = await provider([callTool('edit', { path: 'answer', new: '42\n' })]);
  const session = openWithSeats(
    { main: server.seat() },
    { sandbox: 'off', prices: { 'big-5': { input: 500, output: 500 } } },
  );
  brief(session, 'Fix it', { kind: 'change', checks: ['test'], cap: 20_000 });
  await runNight(session);
  expect(Object.fromEntries(openCards(session.store)[0].evidence)).toMatchObject({
    Checks: 'test: fail before, pass after',
    Model: 'big-5, on the seat main',
    Cost: '220 tokens ($0.11)',
  });
});

test('when the base has moved and the merged tree fails its check, nothing is merged, even by force', async () => {
  const { root, json, run, merge, snapshot, states } = await withJudgedChange();
  commit(root, 'Raise b', { b: '2\n' });
  const before = snapshot();
  expect(await run('card', 'answer', 'card-1', 'merge')).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(/“sum” fails once it is merged.*too much/s),
  });
  expect(await json('card', 'list')).toMatchObject([{ id: 'card-1', recommendation: 'retry' }]);
  expect((await merge('--force')).exit).toBe(1);
  expect(snapshot()).toEqual(before);
  expect(states()).toEqual({ commission: 'passed', item: 'open' });
  expect(await json('card', 'list')).toHaveLength(1);
});

test('a base that has moved without conflict is checked again and merged, ignoring git hooks and merge settings', async () => {
  const { root, merge, tip, candidate } = await withJudgedChange();
  commit(root, 'Add c', { c: '1\n' });
  const moved = git(root, 'rev-parse', 'HEAD');
  write(root, { '.git/hooks/post-merge': '#!/bin/sh\ntouch hooked\n' });
  git(root, 'config', 'branch.main.mergeOptions', '--squash');
  expect((await merge()).stdout).toContain('run again on the merged tree');
  expect(tip('main^1')).toEqual(moved);
  expect(tip('main^2')).toEqual(candidate);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('a check that has been changed since the verdict is run again, though the base has not moved', async () => {
  const { root, merge } = await withJudgedChange();
  write(root, settings({ checks: { sum: 'false' } }));
  expect((await merge()).exit).toBe(1);
});

test.each([
  ['a conflict', 1, 'conflicts with main, in a', (root) => commit(root, 'Lower a', { a: '0\n' })],
  ['an unsaved edit', 4, 'not committed in a', (root) => write(root, { a: '9\n' })],
  ['an untracked file', 4, 'not committed in new', (root) => write(root, { new: 'mine\n' })],
  [
    'an ignored file',
    4,
    'not committed in new',
    (root) => write(root, { new: 'mine\n', '.git/info/exclude': 'new\n' }),
  ],
  ['git’s lock', 4, 'index.lock', (root) => write(root, { '.git/index.lock': '' })],
  [
    'a branch that has moved on',
    3,
    'has moved since its verdict',
    (root) => git(root, 'branch', '-f', 'steward/1-raise-a', git(root, 'commit-tree', 'main^{tree}', '-m', 'Mine')),
  ],
])('%s changes nothing, and the card stays open', async (_, exit, message, arrange) => {
  const { root, store, merge, snapshot, states } = await withJudgedChange({ run: 'echo 2 > a; echo x > new' });
  arrange(root);
  const before = snapshot();
  expect(await merge()).toMatchObject({ exit, stderr: expect.stringContaining(message) });
  expect(snapshot()).toEqual(before);
  expect(states()).toEqual({ commission: 'passed', item: 'open' });
  expect(openCards(store).map(({ id }) => id)).toEqual(['card-1']);
});

test('with another branch checked out, only the default branch moves; in the middle of its rebase, it does not', async () => {
  const { root, merge, tip, candidate } = await withJudgedChange();
  commit(root, 'Add c', { c: '1\n' });
  git(root, '-c', 'sequence.editor=echo break >', 'rebase', '-i', 'HEAD^');
  expect((await merge()).stderr).toContain('being rebased');
  git(root, 'rebase', '--abort');
  git(root, 'switch', '-c', 'mine');
  expect((await merge()).exit).toBe(0);
  expect(tip('main^2')).toEqual(candidate);
  expect(read(root, 'a')).toBe('1\n');
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('a commit that the author has amended away is not brought back', async () => {
  const { root, merge } = await withJudgedChange({ files: { oops: 'a secret\n' } });
  git(root, 'rm', '--quiet', 'oops');
  git(root, 'commit', '--amend', '-m', 'Begin, properly');
  expect((await merge()).exit).toBe(0);
  expect(git(root, 'log', '--format=%s')).toBe('Raise a\nBegin, properly');
  expect(existsSync(join(root, 'oops'))).toBe(false);
  expect(read(root, 'a')).toBe('2\n');
});

test('unverified work needs --force, which is recorded, and failed work is never merged', async () => {
  const { merge, json } = await withJudgedChange({ checks: [] });
  expect(await merge()).toMatchObject({ exit: 3, stderr: expect.stringContaining('--force') });
  expect(await json('commission', 'merge', '1', '--force')).toMatchObject({
    state: 'merged',
    merges: [{ forced: true }],
  });
  expect(await json('ruling', 'list')).toMatchObject([
    { text: expect.stringContaining('by force, although it is unverified') },
  ]);
  expect((await (await withJudgedChange({ run: 'echo 7 > a' })).merge('--force')).exit).toBe(1);
});

test('merging a dependant brings its dependency in, and is refused once that has been declined', async () => {
  for (const declined of [false, true]) {
    const live = await withJudgedChange();
    const next = commission(live, 'echo x > c', { after: [live.id], checks: ['sum'] });
    await runNight(live);
    if (declined) answer(live, 'card-1', 'no');
    expect((await live.run('commission', 'merge', next)).exit).toBe(declined ? 3 : 0);
    expect(live.states()).toEqual(
      declined ? { commission: 'cancelled', item: 'open' } : { commission: 'merged', item: 'done' },
    );
  }
});

test('a merge made by hand is noticed, as an inferred ruling', async () => {
  const { root, json, states } = await withJudgedChange();
  git(root, 'merge', 'steward/1-raise-a');
  await json('sweep');
  expect(states()).toMatchObject({ commission: 'merged', item: 'done' });
  expect(await json('card', 'list')).toEqual([]);
  expect(await json('ruling', 'list')).toMatchObject([{ by: 'inferred', channel: 'git' }]);
});

test('beside a running Steward, the holder does the merge', async () => {
  const live = await withJudgedChange();
  await live.up();
  commit(live.root, 'Add c', { c: '1\n' });
  expect((await live.merge()).exit).toBe(0);
  expect(live.states()).toEqual({ commission: 'merged', item: 'done' });
  expect(events(live, 'errand.taken')).toHaveLength(1);
});

test.each([
  ['before', 'merge.intended', false, 'tick'],
  ['after', 'merge.intended', false, 'tick'],
  ['before', 'merge.built', false, 'sweep'],
  ['after', 'merge.built', false, 'night'],
  ['before', 'merge.done', true, 'tick'],
  ['after', 'merge.done', true, 'sweep'],
])(
  'if Steward is killed just %s %s, the branch is at the old tip or the new, and the record agrees after a restart',
  async (when, step, hasMoved, restart) => {
    const live = await withJudgedChange();
    const { root, tip, json } = live;
    commit(root, 'Add c', { c: '1\n' });
    const old = git(root, 'rev-parse', 'HEAD');
    expect((await cli(root, killedAt(live, step, when)).run('commission', 'merge', live.id)).exit).toBeNull();
    expect(hasMoved ? tip('main^1') : tip()).toEqual(old);
    expect(read(root, 'a')).toEqual(hasMoved ? '2\n' : '1\n');
    expect(git(root, 'status', '--porcelain')).toBe('');

    const wasOrdered = mergesOf(live.store, live.id).length > 0;
    if (pendingMerges(live.store).length > 0) expect((await json('status')).problems.join()).toContain('was cut short');
    await json(restart);
    expect(live.states()).toEqual(
      wasOrdered ? { commission: 'merged', item: 'done' } : { commission: 'passed', item: 'open' },
    );
    expect(wasOrdered ? tip('main^1') : tip()).toEqual(old);
    expect(mergesOf(live.store, live.id).map(({ newTip }) => newTip)).toEqual(wasOrdered ? [tip()] : []);
  },
);

test('if Steward is killed while git is writing the files, git still finishes', async () => {
  inHome({ '.gitconfig': '[filter "slow"]\nclean = cat\n' });
  const live = await withJudgedChange({ files: { '.gitattributes': 'a filter=slow\n' } });
  const { root, tip, candidate } = live;
  const gate = latch();
  const marks = folder();
  git(root, 'config', 'filter.slow.smudge', `if [ -f .git/index.lock ]; then touch ${marks}/in; ${gate.wait}; fi; cat`);
  const merging = live.start('commission', 'merge', live.id);
  await expect.poll(() => existsSync(join(marks, 'in'))).toBe(true);
  merging.child.kill('SIGKILL');
  await merging.ended;
  gate.release();
  await expect.poll(() => tip()).toBe(candidate);
  await live.json('tick');
  expect(live.states()).toEqual({ commission: 'merged', item: 'done' });
  expect(read(root, 'a')).toBe('2\n');
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('retrying a dependant does not bring back the change that the author declined', async () => {
  const live = await withJudgedChange();
  commission(live, 'echo x > c', { after: [live.id], checks: ['sum'] });
  await runNight(live);
  await live.json('card', 'answer', 'card-1', 'no');
  const [card] = await live.json('card', 'list');
  expect(card).toMatchObject({
    recommendation: 'keep',
    evidence: expect.arrayContaining([{ label: 'Caution', text: expect.stringContaining('cancelled') }]),
  });
  answer(live, card.id, 'retry');
  await runNight(live);
  expect(live.states().commission).toBe('cancelled');
  expect(openCards(live.store)).toMatchObject([{ question: expect.stringContaining('Run “Raise a” again') }]);
});

test('free text does not answer a merge card, and a ruling made after the verdict applies to the merge', async () => {
  const { run, json, merge } = await withJudgedChange();
  expect((await run('card', 'answer', 'card-1', 'looks good, go ahead and merge it')).exit).toBe(2);
  await json('ruling', 'add', 'No twos', '--forbid', '^2$');
  expect(await merge()).toMatchObject({ exit: 1, stderr: expect.stringContaining('what ruling-1 forbids') });
});
