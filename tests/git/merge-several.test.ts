import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { candidateOf } from '../../core/records/attempt.js';
import { cancelCommission } from '../../decisions/work.js';
import { getCard } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { mergesOf, pendingMerges } from '../../store/merges.js';
import { outcomes, withChanges } from '../support/batch.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, write } from '../support/files.js';
import { forbid, work } from '../support/git-work.js';
import { needs } from '../support/programs.js';
import { tipOf } from '../support/remotes.js';
import { answer, killedAt } from '../support/rulings.js';
import { events, outcomeOf } from '../support/session.js';
import { cardOfKind, tap, undo } from '../support/undo.js';

const adding = (...files) => files.map((file) => `echo ${file} > ${file}`);
const judgedCommit = (session, id) => candidateOf(outcomeOf(session, id).attempt).commit;
const moves = ({ root }) => git(root, 'reflog', '--format=%gs', 'main').match(/^steward: merge.*/gm) ?? [];
const batches = (session) => events(session, 'merge.checked').map(({ merges }) => merges.length);
const refusal = (text) => expect.stringContaining(text);

test('changes share one check run and one move, and each has its own commit, ruling, record and closed item', async () => {
  const session = await withChanges(adding('a', 'b', 'c'));
  const { root, store, ids } = session;
  const before = tipOf(root);
  const merged = await session.merge();
  expect(merged).toMatchObject({ checkRuns: 1, summary: '3 of 3 merged, with 1 check run.' });
  expect(session.runs()).toBe(1);
  expect(moves(session)).toHaveLength(1);

  const merges = ids.map((id) => mergesOf(store, id)[0]);
  expect(merges.map(({ oldTip }) => oldTip)).toEqual([before, merges[0].newTip, merges[1].newTip]);
  expect(merges[2].newTip).toBe(tipOf(root));
  expect(new Set(merges.map(({ ruling }) => ruling)).size).toBe(3);
  for (const [index, id] of ids.entries()) {
    expect(git(root, 'merge-base', judgedCommit(session, id), 'main')).toBe(judgedCommit(session, id));
    expect(getItem(store, `item-${index + 1}`).state).toBe('done');
    expect(merges[index].checks).toMatchObject([{ name: 'test', tree: git(root, 'rev-parse', 'main^{tree}') }]);
  }
});

test('answers that wait at once are taken together', async () => {
  const session = await withChanges(adding('a', 'b', 'c'));
  answer(session, session.cards[0], 'merge');
  answer(session, session.cards[1], 'merge');
  await tap(session, session.cards[2], 'merge');
  expect(batches(session)).toEqual([3]);
});

test('the change that turns the batch red is refused on its card, and only checked trees land', async () => {
  const session = await withChanges(adding('strict', 'b', 'bad', 'd', 'e'));
  const { root, store, outside } = session;
  write(outside, { hook: `git rev-parse HEAD^{tree} >> ${outside}/trees` });
  const merged = await session.merge();
  const cause = 'fails once it is merged with main';
  expect(outcomes(merged)).toEqual(['merged', 'merged', refusal(cause), 'merged', 'merged']);
  expect(merged.checkRuns).toBe(session.runs());
  expect(session.has('bad')).toBe(false);
  const card = cardOfKind(session, 'merge');
  expect(card).toMatchObject({ payload: { commission: 'commission-3' }, recommendation: 'retry' });
  expect(JSON.stringify(getCard(store, card.id).evidence)).toContain(cause);
  const landed = git(root, 'reflog', '--format=%T', `-${moves(session).length}`, 'main').split('\n');
  expect(read(outside, 'trees').split('\n')).toEqual(expect.arrayContaining(landed));
});

test('a check that fails once by chance costs runs, and refuses nothing', async () => {
  const session = await withChanges(adding('a', 'b'));
  session.inNextRun('exit 1');
  expect(outcomes(await session.merge())).toEqual(['merged', 'merged']);
});

test('tests that fail in the same way on the branch do not split the batch', async () => {
  const red = "const test = require('node:test'); test('old', () => { throw new Error('red') }); test('ok', () => {})";
  const session = await withChanges(adding('a', 'b'), { check: 'node --test x.test.js', files: { 'x.test.js': red } });
  expect(outcomes(await session.merge(session.ids, { force: true }))).toEqual(['merged', 'merged']);
  expect(batches(session)).toEqual([2]);
});

test('a tip that has passed is not checked again to see whether a test was already red', async () => {
  const clash = "require('node:assert').ok(!['bad', 'strict'].every(require('node:fs').existsSync))";
  const files = {
    'x.test.js': `const test = require('node:test'); test('clash', () => ${clash}); test('ok', () => {})`,
  };
  const session = await withChanges(adding('bad', 'b'), { check: 'node --test x.test.js', files });
  commit(session.root, 'Be strict', { strict: '' });
  expect(outcomes(await session.merge())).toEqual([refusal('clash'), 'merged']);
  expect(events(session, 'merge.checked').map(({ runs }) => runs)).toEqual([2, 1, 1]);
});

test('a check that cannot run is tried on each change alone, and only --force merges them', async () => {
  const session = await withChanges(adding('a', 'b'), { check: '[ ! -e gone ] || exit 127' });
  commit(session.root, 'Lose a program', { gone: '' });
  expect(outcomes(await session.merge())).toEqual([refusal('Add --force'), refusal('Add --force')]);
  expect(outcomes(await session.merge(session.ids, { force: true }))).toEqual(['merged', 'merged']);
  expect(batches(session)).toEqual([2, 1, 1, 2, 1, 1]);
});

test('--force does not let a change that stops the check from running cover for one that fails it', async () => {
  const check = '[ ! -e gone ] || exit 127; ! { [ -e bad ] && [ -e strict ]; }';
  const session = await withChanges(adding('bad', 'gone'), { check });
  commit(session.root, 'Be strict', { strict: '' });
  expect(outcomes(await session.merge(session.ids, { force: true }))).toEqual([refusal('fails once'), 'merged']);
});

test('a conflict, a forbidden line, an uncommitted file and unverified work each stop only their own change', async () => {
  const session = await withChanges([
    'echo one > notes',
    'echo two > notes',
    'echo secret > c',
    ...adding('d', 'e'),
    ['echo f > f', { checks: [] }],
  ]);
  forbid(session, 'secret');
  write(session.root, { d: 'mine\n' });
  expect(outcomes(await session.merge())).toEqual([
    'merged',
    refusal('it conflicts with main, in notes'),
    refusal('ruling-1'),
    refusal('what you have not committed in d'),
    'merged',
    refusal('is unverified'),
  ]);
  expect(read(session.root, 'd')).toBe('mine\n');
  expect(pendingMerges(session.store)).toEqual([]);
});

test('a change is not refused for a conflict with one that does not land', async () => {
  const session = await withChanges(['echo one > notes; touch bad', 'echo two > notes']);
  commit(session.root, 'Be strict', { strict: '' });
  expect(outcomes(await session.merge())).toEqual([refusal('fails once'), 'merged']);
});

test('only the commit that was shown and judged lands', async () => {
  const session = await withChanges(adding('a', 'b', 'c'));
  const { root, ids } = session;
  const [a, b] = ids.map((id) => judgedCommit(session, id));
  git(root, 'branch', '--force', outcomeOf(session, ids[1]).attempt.branch, 'main');
  const merged = await session.merge(ids, { shown: [a, b, a] });
  expect(outcomes(merged)).toEqual(['merged', refusal('has moved since its verdict'), refusal('you were shown')]);
  expect(tipOf(root)).toBe(a);
});

test('a commit that the author makes during the check is kept, and the batch is checked again on it', async () => {
  const session = await withChanges(adding('a', 'b'));
  const { root } = session;
  session.inNextRun(`git -C ${root} -c user.name=A -c user.email=a@example.com commit --allow-empty -m Meanwhile`);
  expect(outcomes(await session.merge())).toEqual(['merged', 'merged']);
  expect(git(root, 'log', '--format=%s')).toContain('Meanwhile');
  expect(batches(session)).toEqual([2, 2]);
});

test('a change that is cancelled during the check is left out, and the rest are checked without it', async () => {
  const session = await withChanges(adding('a', 'b', 'c'));
  const { store, outside } = session;
  session.inNextRun(`until [ -e ${outside}/go ]; do sleep 0.05; done`);
  const merging = session.merge();
  await expect.poll(session.runs).toBe(1);
  cancelCommission(store, 'commission-2', 'you cancelled it');
  write(outside, { go: '' });
  expect(outcomes(await merging)).toEqual(['merged', refusal('cancelled meanwhile'), 'merged']);
  expect(session.has('b')).toBe(false);
  expect(batches(session)).toEqual([3, 2]);
});

test('changes to two bases make two batches, in whatever order they are named', async () => {
  const session = await withChanges(adding('a', 'b'));
  const { root } = session;
  git(root, 'branch', 'release');
  for (const run of adding('c', 'd')) await work(session, run, { base: 'release' });
  await session.merge([1, 3, 2, 4].map((n) => `commission-${n}`));
  expect(batches(session)).toEqual([2, 2]);
  expect(git(root, 'ls-tree', '--name-only', 'main', 'a', 'b', 'c', 'd')).toBe('a\nb');
  expect(git(root, 'ls-tree', '--name-only', 'release', 'a', 'b', 'c', 'd')).toBe('c\nd');
});

test('each distinct check runs once, and a change answers only to its own', async () => {
  const works = [['touch a', { checks: ['test', 'lint'] }], 'touch b', 'touch untidy'];
  const session = await withChanges(works, { checks: { lint: '[ ! -e untidy ]' } });
  expect(outcomes(await session.merge())).toEqual(['merged', 'merged', 'merged']);
  expect(events(session, 'merge.checked')[0]).toMatchObject({ merges: { length: 3 }, runs: 2 });
  expect(mergesOf(session.store, 'commission-3')[0].checks).toMatchObject([{ name: 'test' }]);
});

describe('work that is built on other work', () => {
  const after = { after: ['commission-1'] };

  test('is refused with it, if that fails', async () => {
    const session = await withChanges(['touch bad', ['touch b', after], 'touch c']);
    commit(session.root, 'Be strict', { strict: '' });
    expect(outcomes(await session.merge())).toEqual([refusal('fails once'), refusal('fails once'), 'merged']);
  });

  test('brings it, and it is undone with that merge and no other', async () => {
    const session = await withChanges(['touch a', ['touch b', after], 'touch c']);
    const { store } = session;
    await session.merge(['commission-2', 'commission-3']);
    expect(mergesOf(store, 'commission-1')[0].newTip).toBe(mergesOf(store, 'commission-2')[0].newTip);
    await undo(session, session.cards[2]);
    await undo(session, session.cards[1]);
    expect(getCommission(store, 'commission-1').state).toBe('passed');
  });

  describe('where the author signs', () => {
    needs('ssh-keygen');

    test('is applied to the signed copy, and every commit is signed', async () => {
      const session = await withChanges(['echo one > notes', ['echo none > notes; touch b', after], 'touch c']);
      const { root } = session;
      const before = tipOf(root);
      const key = join(folder(), 'key');
      execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
      const signing = { 'commit.gpgsign': 'true', 'gpg.format': 'ssh', 'user.signingkey': key };
      for (const each of Object.entries({ 'user.name': 'A', 'user.email': 'a@example.com', ...signing }))
        git(root, 'config', ...each);
      await session.merge();
      expect(batches(session)).toEqual([3]);
      expect(read(root, 'notes')).toBe('none\n');
      for (const hash of git(root, 'rev-list', `${before}..main`).split('\n'))
        expect(git(root, 'cat-file', 'commit', hash)).toContain('gpgsig');
    });
  });
});

describe('undo', () => {
  test('takes a batch back from its end, checking each tip, and offers a revert from the middle', async () => {
    const session = await withChanges(adding('a', 'b', 'c'));
    const { root, store } = session;
    const before = tipOf(root);
    await session.merge();
    await expect(undo(session, session.cards[1])).rejects.toThrow(
      'main has moved on since. card-4 offers to revert it',
    );
    const { oldTip, newTip } = mergesOf(store, 'commission-2')[0];
    expect(JSON.stringify(getCard(store, 'card-4').payload)).toMatch(new RegExp(`${oldTip}.*${newTip}`));

    await undo(session, session.cards[2]);
    expect(session.runs()).toBe(2);
    expect(['a', 'b', 'c'].filter(session.has)).toEqual(['a', 'b']);
    expect([1, 2, 3].map((n) => getItem(store, `item-${n}`).state)).toEqual(['done', 'done', 'open']);
    await undo(session, session.cards[1]);
    await undo(session, session.cards[0]);
    expect(tipOf(root)).toBe(before);
  });

  test('does not leave the branch at a commit that is red without the change', async () => {
    const session = await withChanges(['touch bad', 'touch cure'], {
      check: '[ -e cure ] || [ ! -e bad ] || [ ! -e strict ]',
    });
    commit(session.root, 'Be strict', { strict: '' });
    await session.merge();
    await expect(undo(session, session.cards[1])).rejects.toThrow(
      /checked together with commission-1, and without it .* fails/,
    );
    expect(session.has('cure')).toBe(true);
  });
});

test.each([
  ['after', 'merge.built', false],
  ['before', 'merge.done', true],
])('a kill just %s %s leaves the old tip or the checked one, and a sweep finishes', async (when, step, hasMoved) => {
  const session = await withChanges(adding('a', 'b', 'c'));
  const { root, store, ids } = session;
  const { exit } = await cli(root, killedAt(session, step, when)).run('commission', 'merge', ...ids);
  expect(exit).toBeNull();
  expect(['a', 'b', 'c'].filter(session.has)).toHaveLength(hasMoved ? 3 : 0);
  await cli(root).json('sweep');
  expect(ids.map((id) => getCommission(store, id).state)).toEqual(['merged', 'merged', 'merged']);
  expect(mergesOf(store, 'commission-3')).toMatchObject([{ newTip: tipOf(root) }]);
  expect(moves(session)).toHaveLength(1);
});

test('the command prints a line for each change, exits as for the first refusal, and merges nothing on a typo', async () => {
  const { root, ids, store } = await withChanges(adding('strict', 'bad', 'c'));
  const { run } = cli(root);
  expect((await run('commission', 'merge', ids[0], 'commission-9')).exit).toBe(2);
  expect(mergesOf(store, ids[0])).toEqual([]);

  const { exit, stdout } = await run('commission', 'merge', ...ids);
  expect(exit).toBe(1);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^Merged commission-1 into main, as \w{10}\. item-1 is done\.$/),
    refusal('commission-2 was not merged: '),
    refusal('Merged commission-3'),
    '',
    expect.stringMatching(/^2 of 3 merged, with \d check runs\.$/),
    '',
  ]);
  expect(JSON.parse((await run('--json', 'commission', 'merge', ids[0], ids[1])).stdout)).toMatchObject({
    commissions: [
      { id: ids[0], state: 'merged', error: null },
      { id: ids[1], state: 'passed', error: { code: 'failed' } },
    ],
    checkRuns: 1,
  });
});

describe('card review', () => {
  needs('script');

  test('merges a run of merge cards together, and shows the refused one again', async () => {
    const session = await withChanges(adding('strict', 'bad'));
    const wrapper = ['sh', '-c', 'exec script -qec "stty cols 100 rows 40; $0 $*" /dev/null'];
    const { child, seen, ended } = cli(session.root, { TERM: 'xterm' }, wrapper).start('card', 'review');
    const type = async (prompt, keys) => {
      await expect.poll(() => seen.stdout).toMatch(prompt);
      seen.stdout = '';
      child.stdin.write(keys);
    };
    for (const place of [/1 of 2.*Quit/s, /in line to be merged.*2 of 2.*Quit/s]) {
      await type(place, '1');
      await type(/❯ 1/, '\r');
    }
    await type(/was not merged.*1 of 2 merged.*Not merged.*Quit/s, '\x03');
    expect((await ended).stdout).toContain('You answered one card. One is still open.');
    expect(batches(session)[0]).toBe(2);
  });
});
