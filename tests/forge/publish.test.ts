import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { backUp } from '../../app/operations/backup.js';
import { restore } from '../../app/operations/restore.js';
import { verify } from '../../app/operations/verify.js';
import { loadEnvFile } from '../../core/secrets/env-file.js';
import { systemClock } from '../../core/time/clock.js';
import { DAY, HOUR } from '../../core/time/duration.js';
import { openCards } from '../../store/cards.js';
import { commissionsIn } from '../../store/commissions.js';
import { loadJobs } from '../../store/jobs.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, repository, write } from '../support/files.js';
import { resultOf, work } from '../support/git-work.js';
import { gitea } from '../support/gitea.js';
import { github } from '../support/github.js';
import { publish, refusal, revised, tap } from '../support/publishing.js';
import { clause, killedAt, ratifyClauses } from '../support/rulings.js';
import { commission, open, runNight, runSweep, runTick } from '../support/session.js';
import { settings } from '../support/unattended.js';

async function hostedWorkspace(rig, { owner, keys = {}, clock } = {}) {
  const root = repository({ a: '1\n', '.gitignore': 'steward.yaml\nconstitution.md\nissues.json\n' });
  const hosted = await rig.host(root, { owner });
  write(root, settings({ forge: hosted.settings, sandbox: 'off', redis: 'off', ...keys }));
  return { ...open(root, { clock }), hosted };
}

describe.each([gitea, github])('on $name', (rig) => {
  rig.setUp();

  test('an issue’s fix opens one pull request, which its revision updates and whose merge closes the issue', async () => {
    const session = await hostedWorkspace(rig, { keys: { sources: [{ path: 'issues.json', format: 'github' }] } });
    const { root, store, hosted } = session;
    const issue = await hosted.openIssue('It is 1');
    const bystander = await hosted.openIssue('Something else');
    const foreign = { number: 99, title: 'Elsewhere', url: 'https://example.com/other/project/issues/99' };
    write(root, { 'issues.json': JSON.stringify([{ ...issue, title: 'It is 1' }, foreign]) });
    await runSweep(session);
    const done = await work(session, 'echo 2 > a', { item: 'item-1', title: `Fix #${bystander.number} for @writer` });
    const other = await work(session, 'echo 2 > b', { item: 'item-2' });

    expect(await tap(session, openCards(store)[0].id, 'publish')).toEqual(refusal(0, 'Opened pull request 3'));
    await publish(session, other);
    await revised(session, done, 'echo 3 > a');
    const card = openCards(store).find(({ origin }) => origin === 'merge');
    expect(card).toMatchObject({
      question: expect.stringContaining('Update pull request 3'),
      recommendation: 'publish',
    });
    expect(card.options[0].name).toBe('publish');
    expect(await tap(session, card.id, 'publish')).toEqual(refusal(0, 'Pull request 3 is up to date'));

    const [first, second, ...more] = await hosted.pullRequests();
    expect(more).toEqual([]);
    expect(first.title + first.body).not.toContain('@writer');
    expect(second.body).not.toContain('Closes');
    expect(await hosted.tip(done.branch)).toBe(git(root, 'rev-parse', done.branch));
    expect(pullRequestOf(store, done.id)).toMatchObject({ pushedCommit: await hosted.tip(done.branch) });
    await hosted.squashMerge(3);
    await expect.poll(() => hosted.issueState(issue.number)).toBe('closed');
    expect(await hosted.issueState(bystander.number)).toBe('open');
  });

  test('in a fork, the branch goes to the push remote and the pull request to the base’s', async () => {
    const session = await hostedWorkspace(rig, { owner: 'writer' });
    const { root, hosted } = session;
    const fork = await hosted.fork();
    git(root, 'remote', 'rename', 'origin', 'upstream');
    git(root, 'remote', 'add', 'origin', fork.remoteUrl);
    const done = await work(session, 'echo 2 > a');
    expect(await publish(session, done)).toEqual(refusal(0, `${hosted.url}/pull`));
    expect(await fork.tip(done.branch)).toBe(git(root, 'rev-parse', done.branch));
    expect(await hosted.tip(done.branch)).toBeNull();
  });
});

describe('with a forge', () => {
  gitea.setUp();

  test('killed after the push, and again after opening, Steward finishes with one pull request', async () => {
    const session = await hostedWorkspace(gitea, { clock: systemClock() });
    const { root, store, hosted } = session;
    const done = await work(session, 'echo 2 > a');
    const publishUntil = (type) => cli(root, killedAt(session, type, 'before')).run('commission', 'publish', '1');
    expect((await publishUntil('push.sent')).exit).toBeNull();
    expect(await hosted.tip(done.branch)).not.toBeNull();
    expect((await publishUntil('push.published')).exit).toBeNull();
    expect(await hosted.pullRequests()).toHaveLength(1);
    expect(pullRequestOf(store, done.id)).toBeNull();

    await cli(root).json('tick');
    expect(await hosted.pullRequests()).toHaveLength(1);
    expect(await cli(root).json('commission', 'list')).toMatchObject([
      { pullRequest: { url: `${hosted.url}/pulls/1`, state: 'open', checks: null } },
    ]);
  });

  test('someone else’s pull request of the same name is not adopted, and a closed one is not opened again', async () => {
    const session = await hostedWorkspace(gitea);
    const { hosted } = session;
    const done = await work(session, 'echo 2 > a');
    await hosted.push(done.branch, { b: '1\n' }, { from: 'main' });
    await hosted.close(await hosted.openPullRequest(done.branch));
    await hosted.deleteBranch(done.branch);
    expect(await publish(session, done)).toEqual(refusal(0, `${done.branch}-2`));

    await revised(session, done, 'echo 3 > a');
    const pushed = await hosted.tip(`${done.branch}-2`);
    await hosted.close(2);
    expect(await publish(session, done)).toEqual(refusal(3, 'closed without being merged'));
    expect(await hosted.tip(`${done.branch}-2`)).toBe(pushed);
    expect(await hosted.pullRequests()).toHaveLength(2);
  });

  test('a revision that took in someone else’s commit is pushed on top of it, and no later work drops it', async () => {
    const session = await hostedWorkspace(gitea);
    const { root, store, hosted } = session;
    const done = await work(session, 'echo 2 > a');
    await publish(session, done);
    const theirs = await hosted.push(done.branch, { b: 'theirs\n' });
    await expect.poll(async () => (await hosted.call('author', 'GET', './pulls/1')).head.sha).toBe(theirs);
    await runSweep(session);
    for (const value of [3, 4]) {
      await revised(session, done, `echo ${value} > a`);
      expect(await publish(session, done)).toEqual(refusal(0, 'up to date'));
      const { pushedCommit } = pullRequestOf(store, done.id);
      expect(git(root, 'rev-parse', `${pushedCommit}^`)).toBe(theirs);
      expect(git(root, 'show', `${pushedCommit}:a`, `${pushedCommit}:b`)).toBe(`${value}\ntheirs`);
    }

    await revised(session, done, 'echo 5 > a');
    await tap(session, openCards(store).find(({ origin }) => origin === 'merge').id, 'retry');
    await runNight(session);
    expect(await publish(session, done)).toEqual(refusal(3, 'which this work would drop'));
  });

  test('a commit that the author adds is pushed after a recheck, and does not become the title', async () => {
    const session = await hostedWorkspace(gitea, { clock: systemClock() });
    const { root, hosted } = session;
    const done = await work(session, 'echo 2 > a');
    git(root, 'switch', done.branch);
    commit(root, 'Mine too', { b: '1\n' });
    git(root, 'switch', 'main');
    await cli(root).json('commission', 'recheck', done.id);
    await publish(session, done);
    expect(await hosted.tip(done.branch)).toBe(git(root, 'rev-parse', done.branch));
    expect(await hosted.pullRequests()).toMatchObject([{ title: 'Some work' }]);
  });

  test('a commit that the author adds to work that took in someone else’s stays a commit of its own', async () => {
    const session = await hostedWorkspace(gitea, { clock: systemClock() });
    const { root, hosted } = session;
    const done = await work(session, 'echo 2 > a');
    await publish(session, done);
    const theirs = await hosted.push(done.branch, { b: 'theirs\n' });
    await expect.poll(async () => (await hosted.call('author', 'GET', './pulls/1')).head.sha).toBe(theirs);
    await runSweep(session);
    await revised(session, done, 'echo 3 > a');
    git(root, 'switch', done.branch);
    commit(root, 'Mine too', { c: '1\n' });
    git(root, 'switch', 'main');
    await cli(root).json('commission', 'recheck', done.id);
    expect(await publish(session, done)).toEqual(refusal(0, 'up to date'));
    const pushed = git(root, 'log', '--format=%s', '--name-only', `${theirs}..${await hosted.tip(done.branch)}`);
    expect(pushed.split(/\n+/)).toEqual(['Mine too', 'c', 'Some work', 'a']);
  });

  test('after a restore from before it was published, a revision updates the same pull request', async () => {
    const before = await hostedWorkspace(gitea);
    const { root, hosted, clock } = before;
    const done = await work(before, 'echo 2 > a');
    const backup = join(folder(), 'backup');
    backUp(before.store, backup);
    await tap(before, 'card-1', 'publish');
    await revised(before, done, 'echo 3 > a');
    await publish(before, done);
    for (const _ of [1, 2]) await restore(before, backup);

    const session = open(root, { clock });
    expect(openCards(session.store)).toEqual([]);
    await revised(session, done, 'echo 4 > a');
    expect(await publish(session, done)).toEqual(refusal(0, 'Pull request 1 is up to date'));
    expect(git(root, 'show', `${await hosted.tip(done.branch)}:a`)).toBe('4');
    expect(await hosted.pullRequests()).toHaveLength(1);
    expect((await verify(session.store)).filter(({ result }) => result === 'fail')).toEqual([]);
  });

  test('after the store is lost, work that is done again updates its pull request, and no other clone’s', async () => {
    const before = await hostedWorkspace(gitea);
    const { root, hosted, clock, workspace } = before;
    const id = commission(before, 'echo $$ > a', { checks: ['true'] });
    const backup = join(folder(), 'backup');
    backUp(before.store, backup);
    await runNight(before);
    const branch = 'steward/1-some-work';
    await hosted.push(branch, { b: '1\n' }, { from: 'main', message: `Some work\n\nCommission: ${id}` });
    await hosted.openPullRequest(branch);
    git(root, 'fetch');
    const theirs = await hosted.tip(branch);
    const loseStore = async ({ store }) => {
      store.close();
      rmSync(workspace.database);
      await restore(before, backup);
      const restored = open(root, { clock });
      await runNight(restored);
      return restored;
    };

    const first = await loseStore(before);
    expect(await publish(first, { id })).toEqual(refusal(0, 'Opened pull request 2'));
    const second = await loseStore(first);
    expect(await publish(second, { id })).toEqual(refusal(0, 'Pull request 2 is up to date'));
    const { headBranch } = pullRequestOf(second.store, id);
    expect(await hosted.tip(headBranch)).toBe(git(root, 'rev-parse', resultOf(second, id).branch));
    expect(await hosted.tip(branch)).toBe(theirs);
    expect(await hosted.pullRequests()).toHaveLength(2);
  });

  test('a token that is renewed in the env file is used without a restart', async () => {
    const session = await hostedWorkspace(gitea);
    const { workspace, hosted } = session;
    delete process.env.FORGE_LOGIN;
    writeFileSync(workspace.env, 'FORGE_LOGIN=an-expired-token\n');
    loadEnvFile(workspace.env);
    const done = await work(session, 'echo 2 > a');
    expect(await publish(session, done)).toEqual(refusal(4, 'Set FORGE_LOGIN in .steward/env'));
    writeFileSync(workspace.env, `FORGE_LOGIN=${hosted.token}\n`);
    expect(await publish(session, done)).toEqual(refusal(0, 'Opened pull request 1'));
  });

  test.each([
    ['a protected branch', (hosted) => hosted.protect('steward/*'), 3, '(Not allowed to push to protected branch'],
    ['an expired token', (hosted) => hosted.revokeToken(), 4, 'FORGE_LOGIN'],
  ])('%s gives one card that says what to do, and nothing is pushed', async (_, fault, exit, words) => {
    const session = await hostedWorkspace(gitea);
    const done = await work(session, 'echo 2 > a');
    await fault(session.hosted);
    expect(await tap(session, 'card-1', 'publish')).toEqual(refusal(exit, words));
    await runTick(session);
    expect(openCards(session.store).map(({ evidence }) => evidence[0])).toEqual([
      ['Not published', expect.stringContaining(words)],
    ]);
    expect(await session.hosted.tip(done.branch)).toBeNull();
  });
});

describe('under a clause', () => {
  github.setUp();
  const GRANT = clause('Publish', 'allow: [remote.write]\nfor: publish');

  test('a rate limit is waited out', async () => {
    const session = await hostedWorkspace(github);
    const { hosted, store, clock } = session;
    ratifyClauses(session, GRANT);
    const headers = { 'retry-after': '1800' };
    hosted.answers.push(() => Response.json({ message: 'API rate limit exceeded' }, { status: 429, headers }));
    await work(session, 'echo 2 > a');
    clock.advance(HOUR / 4);
    await runTick(session);
    expect(await hosted.pullRequests()).toEqual([]);
    clock.advance(HOUR);
    await runTick(session);
    expect(await hosted.pullRequests()).toHaveLength(1);
    expect(openCards(store)).toEqual([]);
  });

  test('a chore has one pull request at a time, and a change that was closed is not published again', async () => {
    const jobs = { bump: { schedule: '0 3 * * 1', kind: 'change', run: 'cp a lock', checks: ['test'] } };
    const session = await hostedWorkspace(github, { keys: { jobs, checks: { test: 'true' } } });
    const { root, hosted, store, clock, config } = session;
    store.write(() => loadJobs(store, config));
    ratifyClauses(session, GRANT);
    const week = () => {
      clock.advance(7 * DAY);
      return runTick(session);
    };
    await week();
    await week();
    expect(commissionsIn(store, ['passed']).map(({ id }) => id)).toEqual(['commission-1']);
    await hosted.close(1);
    await runSweep(session);
    await week();
    expect(await hosted.pullRequests()).toHaveLength(1);

    for (const value of [2, 3]) {
      commit(root, 'Want another', { a: `${value}\n` });
      git(root, 'push');
      await week();
    }
    expect(await hosted.pullRequests()).toHaveLength(2);
    expect(openCards(store).at(-1).evidence).toContainEqual(['Caution', expect.stringContaining('is still open')]);
  });
});
