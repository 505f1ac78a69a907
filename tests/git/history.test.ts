import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { orderExecutor } from '../../jobs/worker/execute.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { gate } from '../../orchestrator/gates/gate.js';
import { commit, folder, git, repository, write } from '../support/files.js';
import { work } from '../support/git-work.js';
import { anOrder } from '../support/orders.js';
import { needs } from '../support/programs.js';
import { open, outcomeOf } from '../support/session.js';

const LIST_OBJECTS = 'git cat-file --batch-all-objects --batch | tr -d "\\0"';

test('a checkout has the author’s branches, tags and remote-tracking refs, and no remote', async () => {
  const origin = repository({ a: '1\n' });
  git(origin, 'tag', '-a', '-m', 'One', 'v1');
  const root = folder();
  git(root, 'clone', origin, '.');
  git(root, 'remote', 'set-url', 'origin', 'https://me:hunter2@127.0.0.1:1/x');
  git(root, 'switch', '-c', 'feature');
  commit(root, 'A feature');
  const run = 'git describe; git log -1 --format=%s feature; git symbolic-ref refs/remotes/origin/HEAD; touch b';
  const checks = ['git diff origin/main main', 'git fsck', '! grep -rq hunter2 .git', 'test -z "$(git remote)"'];
  const { state, printed } = await work(open(root, { fetch: false }), run, { checks });
  expect(printed).toBe('v1\nA feature\nrefs/remotes/origin/main\n');
  expect(state).toBe('passed');
});

test('a ref that points to a lost object is left out', async () => {
  const root = repository();
  write(root, { '.git/refs/remotes/origin/lost': `${'1'.repeat(40)}\n` });
  expect((await work(open(root), 'git log --all --format=%s')).printed).toBe('Begin\n');
});

describe('in the sandbox', () => {
  needs('bwrap');

  test.each([false, true])('a checkout holds only history that is on a ref (repacked: %s)', async (isPacked) => {
    const session = open(repository({ a: 'on-main\n' }));
    const { root } = session;
    await work(session, 'echo hidden-commission > b');
    commit(root, 'Oops', { b: 'hidden-reflog\n' });
    git(root, 'reset', '--hard', 'HEAD^');
    write(root, { c: 'hidden-stash\n' });
    git(root, 'stash', '-u');
    write(root, { d: 'hidden-staged\n' });
    git(root, 'add', 'd');
    if (isPacked) git(root, 'repack', '-ad');
    const { printed } = await work(session, `${LIST_OBJECTS}; ls ${root}/.git/objects && echo hidden-folder`);
    expect(printed).toContain('on-main');
    expect(printed).not.toContain('hidden');
  });
});

test('a check on the base cannot read the candidate', async () => {
  const check = `test -f b || ! { ${LIST_OBJECTS} | grep -q the-answer; }`;
  const session = open(repository());
  const { id } = await work(session, 'echo the-answer > b', { checks: [check] });
  expect(outcomeOf(session, id).attempt.verdict.checks).toMatchObject([{ base: 'pass', candidate: 'pass' }]);
});

test('the cached history is reused, and dropped once a commit in it has been amended away', async () => {
  const session = open(repository());
  const { root, workspace } = session;
  const cached = () => readdirSync(join(workspace.worker, 'history'));
  commit(root, 'Oops', { a: 'a-password\n' });
  await work(session, 'true');
  const first = cached();
  commit(root, 'Next', { b: 'newer\n' });
  expect((await work(session, LIST_OBJECTS)).printed).toMatch(/a-password.*newer|newer.*a-password/s);
  expect(cached()).toEqual(first);
  git(root, 'reset', '--hard', 'HEAD~2');
  expect((await work(session, LIST_OBJECTS)).printed).not.toContain('a-password');
});

test('the cached history is dropped once a tag in it has been deleted', async () => {
  const session = open(repository());
  git(session.root, 'tag', '-a', '-m', 'a-password', 'v1');
  expect((await work(session, LIST_OBJECTS)).printed).toContain('a-password');
  git(session.root, 'tag', '-d', 'v1');
  expect((await work(session, LIST_OBJECTS)).printed).not.toContain('a-password');
});

test('a cache that has lost a file is made again', async () => {
  const session = open(repository());
  await work(session, 'true');
  for (const path of globSync('history/*/*.idx', { cwd: session.workspace.worker, absolute: true })) rmSync(path);
  expect((await work(session, 'git log --format=%s')).printed).toBe('Begin\n');
});

test('a shallow clone that is deepened gives its checkouts the older commits', async () => {
  const origin = repository();
  commit(origin, 'Second');
  const root = folder();
  git(root, 'clone', '--depth=1', `file://${origin}`, '.');
  const session = open(root);
  expect((await work(session, 'git log --format=%s')).printed).toBe('Second\n');
  git(root, 'fetch', '--unshallow');
  expect((await work(session, 'git log --format=%s')).printed).toBe('Second\nBegin\n');
});

test('a blind order sees nothing newer than its base, and can still name origin/main', async () => {
  const root = repository();
  const base = { kind: 'git', branch: 'main', commit: git(root, 'rev-parse', 'HEAD'), prefix: '' };
  git(root, 'tag', 'old');
  commit(root, 'The answer');
  git(root, 'tag', 'new');
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  const { workspace, clock } = open(root);
  const run = `git tag; git log --format=%s origin/main; ${LIST_OBJECTS} | grep -c answer`;
  const execute = orderExecutor(localFolders(workspace), clock, gate);
  const { outcome } = await execute(anOrder({ base, blind: true, terms: { run } }), new AbortController().signal);
  expect(outcome.receipts[0].stdout).toBe('old\nBegin\n0\n');
});
