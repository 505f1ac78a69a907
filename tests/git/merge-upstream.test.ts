import { expect, test } from 'vitest';
import { sayBrought } from '../../orchestrator/merge/from-upstream.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import { openCards } from '../../store/cards.js';
import { getCommission } from '../../store/commissions.js';
import { mergesOf } from '../../store/merges.js';
import { commit, git, read } from '../support/files.js';
import { forbid, merge, work } from '../support/git-work.js';
import { cloned, tipOf } from '../support/remotes.js';
import { open } from '../support/session.js';

const subjectsOn = (root, branch = 'main') => git(root, 'log', '--format=%s', branch).split('\n').slice(1);
const startedFrom = ({ store }) => new Map(openCards(store)[0].evidence).get('Started from');

async function workWhileBehind(theirs = { app: 'new\n' }, prepare = (_) => {}) {
  const { origin, root } = cloned();
  commit(origin, 'Theirs', theirs);
  prepare(root);
  const session = open(root);
  return { origin, root, session, done: await work(session, 'echo mine > b') };
}

test('a merge brings the commits that its card announces, and no ruling is held against them', async () => {
  const { origin, root, session, done } = await workWhileBehind();
  expect(startedFrom(session)).toContain('also brings the 1 commit that main lacked');
  commit(origin, 'Later');
  git(root, 'fetch');
  forbid(session, 'new');
  expect(await merge(session, done)).toBe('merged');
  expect(subjectsOn(root)).toEqual(['Theirs', 'Begin']);
  expect(read(root, 'app')).toBe('new\n');
  expect(await sayBrought(session.store, mergesOf(session.store, done.id)[0])).toContain('1 commit of origin/main');
});

test('on a branch that has diverged, only the change is applied, and it is checked again', async () => {
  const { root, session, done } = await workWhileBehind(undefined, (clone) => commit(clone, 'Mine', { c: '' }));
  expect(startedFrom(session)).toContain('without 1 commit of yours');
  expect(await merge(session, done)).toBe('merged');
  expect(subjectsOn(root)).toEqual(['Mine', 'Begin']);
  expect(mergesOf(session.store, done.id)[0].checks).toHaveLength(1);
});

test('what the upstream has dropped since is not brought back', async () => {
  const { origin, root, session, done } = await workWhileBehind();
  git(origin, 'reset', '--hard', 'HEAD^');
  git(root, 'fetch');
  expect(await merge(session, done)).toBe('merged');
  expect(subjectsOn(root)).toEqual(['Begin']);
});

test('commits that involve a filter are left for the author’s own pull', async () => {
  const { root, session, done } = await workWhileBehind({ '.gitattributes': '*.key filter=crypt\n' });
  expect(await merge(session, done)).toContain('Pull main first');
  git(root, 'merge', 'origin/main');
  expect(await merge(session, done)).toBe('merged');
});

test('with no local branch, the merge makes one that tracks the upstream', async () => {
  const { origin, root } = cloned();
  git(origin, 'switch', '-c', 'develop');
  commit(origin, 'Theirs');
  const session = open(root, { base: 'develop' });
  const done = await work(session, 'echo mine > b');
  expect(await merge(session, done)).toBe('merged');
  expect(subjectsOn(root, 'develop')).toEqual(['Theirs', 'Begin']);
  expect(tipOf(root, 'develop@{upstream}')).toBe(tipOf(origin));
  expect(git(root, 'branch', '--show-current')).toBe('main');
});

test('work that follows a change that was merged here and not pushed still has that change', async () => {
  const { origin, root, session, done } = await workWhileBehind();
  await merge(session, done);
  commit(origin, 'Later');
  git(root, 'fetch');
  expect((await work(session, 'cat b; touch c', { after: [done.id] })).printed).toBe('mine\n');
});

test('waiting work follows a base that was renamed on the remote and here', async () => {
  const { origin, root, session, done } = await workWhileBehind();
  const picked = await work(session, 'echo too > c');
  git(origin, 'branch', '-m', 'main', 'trunk');
  git(root, 'branch', '-m', 'main', 'trunk');
  git(root, 'fetch');
  git(root, 'branch', '-u', 'origin/trunk');
  expect(await merge(session, done)).toBe('merged');
  expect(mergesOf(session.store, done.id)[0].branch).toBe('trunk');
  expect(git(root, 'branch', '--list', 'main')).toBe('');
  git(root, 'cherry-pick', picked.branch);
  await observeBranches(session.store, root);
  expect(getCommission(session.store, picked.id).state).toBe('merged');
});

test('a base that was only renamed here is left alone', async () => {
  const { root, session, done } = await workWhileBehind();
  git(root, 'branch', '-m', 'main', 'aside');
  expect(await merge(session, done)).toBe('merged');
  expect(subjectsOn(root, 'aside')).toEqual([]);
});
