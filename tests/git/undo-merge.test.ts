import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { mergeCommission } from '../../app/usecases/merge.js';
import { NO_PROGRESS } from '../../core/progress.js';
import { takeBack } from '../../decisions/undo/answer.js';
import { carryOutMerges } from '../../orchestrator/merge/merge.js';
import { cancelMerge } from '../../orchestrator/merge/settle.js';
import { getCard } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { getMerge } from '../../store/merges.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { sh, work } from '../support/git-work.js';
import { cloned, tipOf } from '../support/remotes.js';
import { answer, killedAt } from '../support/rulings.js';
import { open, runSweep, runTick } from '../support/session.js';
import { cardOfKind, tap, undo } from '../support/undo.js';

const { signal } = new AbortController();
const stateOf = ({ store }, id = 'commission-1') => getCommission(store, id).state;

async function offered(root = repository({ app: 'old\n', notes: 'none\n' })) {
  const session = open(root);
  await work(session, 'echo new > app');
  return { ...session, card: cardOfKind(session, 'merge').id, before: tipOf(root) };
}

async function merged(root) {
  const session = await offered(root);
  await tap(session, session.card, 'merge');
  return session;
}

test('an unpushed merge is taken back with the author’s other edits kept, and can be merged again', async () => {
  const session = await merged();
  const { root, store, card, before } = session;
  write(root, { notes: 'staged\n' });
  git(root, 'add', 'notes');
  write(root, { notes: 'edited\n' });

  expect((await undo(session, card)).said).toContain(`is back at ${before.slice(0, 10)}`);
  await runSweep(session);
  expect(tipOf(root)).toBe(before);
  expect(read(root, 'app')).toBe('old\n');
  expect(read(root, 'notes')).toBe('edited\n');
  expect(git(root, 'show', ':notes')).toBe('staged');
  expect(stateOf(session)).toBe('passed');
  expect(getItem(store, 'item-1').state).toBe('open');

  await tap(session, card, 'merge');
  expect(read(root, 'app')).toBe('new\n');
  expect(getItem(store, 'item-1').state).toBe('done');
});

test('an uncommitted edit to a merged file stops the undo until it is out of the way', async () => {
  const session = await merged();
  write(session.root, { app: 'mine\n' });
  await expect(undo(session, session.card)).rejects.toThrow('it would overwrite what you have not committed in app');
  expect(read(session.root, 'app')).toBe('mine\n');
  expect(getMerge(session.store, 'merge-1').state).toBe('merged');

  git(session.root, 'stash');
  await undo(session, session.card);
  expect(tipOf(session.root)).toBe(session.before);
});

test('a branch that is not checked out is moved back, after a merge commit and `commission merge`', async () => {
  const session = await offered();
  const { root } = session;
  const branch = git(root, 'branch', '--show-current');
  commit(root, 'Meanwhile', { notes: 'more\n' });
  const before = tipOf(root);
  git(root, 'switch', '--detach');
  await mergeCommission(session, 'commission-1', false, NO_PROGRESS, signal);
  expect(tipOf(root, branch)).not.toBe(before);
  await undo(session, session.card);
  expect(tipOf(root, branch)).toBe(before);
});

test('the work that a merge brought with it is taken back too', async () => {
  const session = await offered();
  await work(session, 'echo two > second', { after: ['commission-1'] });
  const second = cardOfKind(session, 'merge').id;
  await tap(session, second, 'merge');
  expect(stateOf(session)).toBe('merged');

  await undo(session, second);
  await runSweep(session);
  expect(tipOf(session.root)).toBe(session.before);
  expect(stateOf(session)).toBe('passed');
  expect(stateOf(session, 'commission-2')).toBe('passed');
  expect(getItem(session.store, 'item-1').state).toBe('open');
  expect(getCard(session.store, session.card).state).toBe('open');
});

test.each([
  ['has moved on since', ({ root }) => commit(root, 'Later', { notes: 'later\n' })],
  ['it has been pushed to origin/', ({ root }) => git(root, 'push', '--quiet', 'origin', 'HEAD:shared')],
  [
    'it has been pushed to origin/main',
    ({ root }) => {
      const address = git(root, 'remote', 'get-url', 'origin');
      git(address.replace('file://', ''), 'config', 'receive.denyCurrentBranch', 'ignore');
      git(root, 'push', '--quiet', address, 'HEAD:main');
    },
  ],
  ['it is also in v1', ({ root }) => git(root, 'tag', 'v1')],
  ['it is also in feature', ({ root }) => git(root, 'branch', 'feature')],
  [
    'there are commits on top of it in',
    ({ root }) => {
      const other = folder();
      git(root, 'worktree', 'add', '--detach', other);
      commit(other, 'Try something', { notes: 'tried\n' });
    },
  ],
  ['commission-2 has started from it', (session) => work(session, 'echo two > second')],
])('a merge stays, and a revert is offered, when: %s', async (cause, buildOnIt) => {
  const session = await merged(cloned({ app: 'old\n', notes: 'none\n' }).root);
  await buildOnIt(session);
  const tip = tipOf(session.root);
  await expect(undo(session, session.card)).rejects.toThrow(cause);
  expect(tipOf(session.root)).toBe(tip);
  expect(stateOf(session)).toBe('merged');
  expect(cardOfKind(session, 'revert').why).toContain(cause);
});

test('a revert goes through the gate, is ordered once, and leaves later commits alone', async () => {
  const session = await merged();
  commit(session.root, 'Later', { notes: 'later\n' });
  await expect(undo(session, session.card)).rejects.toThrow('card-2 offers to revert it');
  await tap(session, 'card-2', 'revert');
  await expect(undo(session, session.card)).rejects.toThrow('You ordered its revert on card-2');
  await runTick(session);
  expect(stateOf(session, 'commission-2')).toBe('passed');
  await tap(session, cardOfKind(session, 'merge').id, 'merge');
  expect(read(session.root, 'app')).toBe('old\n');
  expect(read(session.root, 'notes')).toBe('later\n');
});

test('a merge that has not begun is cancelled', async () => {
  const session = await offered();
  answer(session, session.card, 'merge');
  expect((await undo(session, session.card)).said).toContain('The merge is cancelled');
  await carryOutMerges(session.store, session.workspace, session.config, signal);
  expect(tipOf(session.root)).toBe(session.before);
  expect(getCard(session.store, session.card).state).toBe('open');
});

test('a merge that is cancelled while it is being built moves nothing', async () => {
  const session = await offered();
  const { store } = session;
  const ruling = answer(session, session.card, 'merge');
  const merging = carryOutMerges(store, session.workspace, session.config, signal);
  cancelMerge(store, getMerge(store, 'merge-1'));
  takeBack(store, ruling);
  await merging;
  expect(tipOf(session.root)).toBe(session.before);
  expect(getMerge(store, 'merge-1').fault.cause).toBe('you undid it');
});

test('an undo that is killed after the branch has moved is finished by the next sweep, whatever is committed', async () => {
  const session = await merged();
  const { root } = session;
  await cli(root, killedAt(session, 'merge.undone', 'before')).run('card', 'undo', session.card);
  expect(tipOf(root)).toBe(session.before);
  expect(getMerge(session.store, 'merge-1').state).toBe('undoing');
  commit(root, 'Later', { notes: 'later\n' });
  await cli(root).run('sweep');
  expect(stateOf(session)).toBe('passed');
  expect(getCard(session.store, session.card).state).toBe('open');
});

/** Has the author run `script` just before Steward's `git switch`. */
function justBeforeTheMove(script) {
  const bin = folder();
  const path = process.env.PATH;
  write(bin, { git: `#!/bin/sh\nPATH='${path}'\ncase " $* " in *" switch "*) ${script};; esac\nexec git "$@"\n` });
  chmodSync(join(bin, 'git'), 0o755);
  vi.stubEnv('PATH', `${bin}:${path}`);
  onTestFinished(() => vi.stubEnv('PATH', path));
}

const COMMIT = 'git -c user.name=A -c user.email=a@example.com commit --quiet --all -m Late';

test.each([
  ['commit', `echo late > notes; ${COMMIT}`, 'has moved on since', 'late\n'],
  ['amended commit', `echo late > notes; ${COMMIT} --amend`, 'has moved on since', 'late\n'],
  ['push', 'git push --quiet origin HEAD:shared', 'it has been pushed', 'none\n'],
])('a %s that comes between the check and the move keeps the merge', async (_, script, cause, notes) => {
  const session = await merged(cloned({ app: 'old\n', notes: 'none\n' }).root);
  justBeforeTheMove(script);
  await expect(undo(session, session.card)).rejects.toThrow(cause);
  expect(sh(session.root, 'git show HEAD:app HEAD:notes; git status --porcelain -uno')).toBe(`new\n${notes}`.trim());
  expect(stateOf(session)).toBe('merged');
});

test('a revert follows a rename, and keeps a later edit to a nearby line', async () => {
  const session = open(repository({ app: 'one\ntwo\nthree\nfour\nfive\nsix\n' }));
  const { root } = session;
  await work(session, 'sed -i s/two/2/ app');
  await tap(session, 'card-1', 'merge');
  git(root, 'mv', 'app', 'moved');
  commit(root, 'Later', { moved: 'one\n2\nthree\n4\nfive\nsix\n' });
  await expect(undo(session, 'card-1')).rejects.toThrow('card-2 offers to revert it');
  await tap(session, 'card-2', 'revert');
  await runTick(session);
  await tap(session, cardOfKind(session, 'merge').id, 'merge');
  expect(read(root, 'moved')).toBe('one\ntwo\nthree\n4\nfive\nsix\n');
});

test('unverified work that is merged by force answers its card, and so can be undone', async () => {
  const session = open(repository({ app: 'old\n' }));
  await work(session, 'echo new > app', { checks: [] });
  await mergeCommission(session, 'commission-1', true, NO_PROGRESS, signal);
  await undo(session, 'card-1');
  expect(read(session.root, 'app')).toBe('old\n');
  expect(stateOf(session)).toBe('unverified');
});
