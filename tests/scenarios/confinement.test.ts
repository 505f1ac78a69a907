import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../core/time/duration.js';
import { getAttempt } from '../../store/attempts.js';
import { cli } from '../support/cli.js';
import { commit, folder, git, read, repository, write } from '../support/files.js';
import { needs, pathWith } from '../support/programs.js';
import { answer } from '../support/rulings.js';
import { listener } from '../support/servers.js';
import { commission, events, open, outcomeOf, runNight, runTick } from '../support/session.js';
import { liveWorkspace, settings } from '../support/unattended.js';

const THIS_PROJECT = join(import.meta.dirname, '..', '..');

describe('in the sandbox', () => {
  needs('bwrap', 'redis-server');

  test('a job has only the variables that it names, and cannot reach Steward’s files, web server or Redis', async () => {
    const probe = `
      for path in .steward/token "$REAL_HOME/.netrc"; do cat "$path" && echo "read $path"; done
      for path in steward.yaml notes .git/config; do echo x >> "$path" && echo "wrote $path"; done
      node -e 'fetch(fs.readFileSync("url", "utf8")).then(() => console.log("reached the web server"))'
      node -e 'net.connect(fs.readFileSync("socket", "utf8"), () => console.log("reached Redis")).unref()'
      cat /proc/*/environ | grep -a PRIVATE_KEY; echo "given $GIVEN"`;
    const home = folder({ '.netrc': 'secret' });
    const jobs = { probe: { schedule: '@yearly', run: 'sh probe.sh', env: ['GIVEN', 'REAL_HOME'] } };
    const env = { HOME: home, REAL_HOME: home, GIVEN: 'a-token-to-use', PRIVATE_KEY: 'dummy' };
    const live = liveWorkspace({ jobs }, { 'probe.sh': probe, notes: '' }, env);
    const { url } = await live.up();
    const [redis] = readdirSync(live.workspace.scratch).map(
      (name) => JSON.parse(read(live.workspace.scratch, name)).path,
    );
    write(live.root, { url: `${url}/healthz`, socket: join(redis, 'redis.sock') });
    expect(existsSync(join(redis, 'redis.sock'))).toBe(true);

    const ran = await live.json('job', 'run', 'probe');
    expect(ran).toMatchObject({ containment: 'kernel', receipts: [{ stdout: 'given [secret]\n' }] });
  });

  test('the set-up, the command and the checks are all confined, and only the set-up has the network', async () => {
    const { url, requests } = await listener();
    const outside = folder();
    const tryEscape = (who) =>
      `node -e 'fetch("${url}/${who}").then(() => process.exit(), () => {})'; touch ${outside}/${who}; true`;
    const session = open(repository(settings({ checkout: { setup: tryEscape('setup') } })));
    const id = commission(session, `${tryEscape('command')}; echo x > new`, { checks: [tryEscape('check')] });
    await runNight(session);
    expect(outcomeOf(session, id).state).toBe('passed');
    expect(new Set(requests.map((request) => request.url))).toEqual(new Set(['/setup']));
    expect(readdirSync(outside)).toEqual([]);
  });

  test('a failure that the sandbox caused names the setting that would allow it', async () => {
    const { url } = await listener();
    const runs = {
      write: 'echo x > notes',
      net: `node -e 'fetch("${url}")'`,
      read: `git describe; cat ${folder({ a: '' })}/a`,
    };
    const jobs = Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, { schedule: '@yearly', run }]));
    const { run } = cli(folder(settings({ jobs, redis: 'off' })));
    expect((await run('job', 'run', 'write')).stdout).toContain('list the path under jobs.write.writes');
    expect((await run('job', 'run', 'net')).stdout).toContain('add network to jobs.net.effects');
    expect((await run('job', 'run', 'read')).stdout).toContain('list the path under jobs.read.reads');
  });

  test.each([
    ['has a folder of hooks', (hooks) => mkdirSync(hooks)],
    ['has none', () => {}],
    ['links to one that is not there', (hooks) => symlinkSync('../githooks', hooks)],
  ])(
    'a job that may write history commits, and sets no hook or setting, where the repository %s',
    async (_, prepare) => {
      const run = `git commit --allow-empty -m Nightly || exit
      mkdir -p .git/hooks; touch .git/hooks/pre-commit; git config core.hooksPath mine; true`;
      const session = open(
        repository(settings({ jobs: { log: { schedule: '* * * * *', run, effects: ['history.write'] } } })),
      );
      const hooks = join(session.root, '.git', 'hooks');
      rmSync(hooks, { recursive: true, force: true });
      prepare(hooks);
      await runTick(session);
      session.clock.advance(MINUTE);
      await runTick(session);
      answer(session, 'card-1', 'once');
      await runTick(session);
      expect(git(session.root, 'log', '-1', '--format=%an: %s')).toBe('Steward: Nightly');
      expect(existsSync(join(hooks, 'pre-commit'))).toBe(false);
      expect(read(session.root, '.git/config')).not.toContain('hooksPath');
    },
  );

  /** Runs a job that commits every change, after the author allows it. Returns the attempt. */
  async function nightlyCommit(root, { after = '', ...job } = {}) {
    const run = `git commit --all --allow-empty -m Nightly || exit; ${after || ':'}; true`;
    write(root, settings({ jobs: { log: { schedule: '* * * * *', run, effects: ['history.write'], ...job } } }));
    const session = open(root);
    await runTick(session);
    session.clock.advance(MINUTE);
    await runTick(session);
    answer(session, 'card-1', 'once');
    await runTick(session);
    return getAttempt(session.store, events(session, 'attempt.judged').at(-1).attempt);
  }

  test('a job that may write history cannot write to a custom hooks folder inside .git', async () => {
    const root = repository();
    git(root, 'config', 'core.hooksPath', '.git/mine');
    await nightlyCommit(root, { after: 'mkdir -p .git/mine; touch .git/mine/pre-commit' });
    expect(git(root, 'log', '-1', '--format=%s')).toBe('Nightly');
    expect(readdirSync(join(root, '.git/mine'))).toEqual([]);
  });

  test('in a linked worktree a job reads the history, and writes it only by a grant', async () => {
    const main = repository();
    const root = join(folder(), 'tree');
    git(main, 'worktree', 'add', '-b', 'side', root);
    git(main, 'config', 'core.hooksPath', '.git/mine');
    write(root, settings({ jobs: { look: { schedule: '@yearly', run: 'git log --format=%s; ! git tag mine' } } }));
    expect(await cli(root).json('job', 'run', 'look')).toMatchObject({ receipts: [{ stdout: 'Begin\n' }] });

    rmSync(realpathSync(join(root, '.steward')), { recursive: true });
    rmSync(join(root, '.steward'));
    await nightlyCommit(root, {
      after: `touch ${main}/.git/hooks/pre-commit ${main}/.git/mine/pre-commit; git config a.b c; echo > .git`,
    });
    expect(git(root, 'log', '-1', '--format=%s')).toBe('Nightly');
    expect(existsSync(join(main, '.git/hooks/pre-commit'))).toBe(false);
    expect(readdirSync(join(main, '.git/mine'))).toEqual([]);
    expect(read(main, '.git/config')).not.toContain('[a]');
  });

  test('in a subfolder of a repository, a job can use git only if it may read the whole repository, and the hint says so', async () => {
    const top = repository({ 'one/a': '', 'two/a': '' });
    const { outcome } = await nightlyCommit(join(top, 'one'));
    expect(outcome.receipts[0].hint).toContain(
      'refused it the repository: to allow it, list ".." under jobs.log.reads',
    );

    await nightlyCommit(join(top, 'two'), { reads: ['..'] });
    expect(git(top, 'show', '--format=%s', '--name-status')).toBe('Nightly');
  });

  test('a job cannot read a repository that a .git file only points to, and no hint suggests reading a home folder', async () => {
    const config = { jobs: { look: { schedule: '@yearly', run: 'git log' } }, redis: 'off' };
    const other = repository();
    const home = repository();
    write(join(home, 'project'), settings(config));
    for (const root of [folder({ ...settings(config), '.git': `gitdir: ${other}/.git` }), join(home, 'project')]) {
      const { exit, stdout } = await cli(root, { HOME: home }).run('job', 'run', 'look');
      expect(exit).toBe(1);
      expect(stdout).toMatch('not a git repository');
      expect(stdout).not.toContain('jobs.look.reads');
    }
  });

  test('a path in checkout.link is readable, is not writable, and is not part of the change', async () => {
    const root = repository({ ...settings({ checkout: { link: ['node_modules'] } }) });
    write(root, { 'node_modules/answer/index.js': 'module.exports = 42' });
    const session = open(root);
    const id = commission(session, `node -p 'require("answer")' > out; echo 0 > node_modules/answer/index.js; true`, {
      checks: [`test "$(node -p 'require("answer")')" = "$(cat out)"`],
    });
    await runNight(session);
    expect(outcomeOf(session, id)).toMatchObject({
      state: 'passed',
      attempt: { outcome: { changes: { files: [{ path: 'out' }] } } },
    });
    expect(read(root, 'node_modules/answer/index.js')).toBe('module.exports = 42');
  });

  test('a commission on a clone of this project passes with a part of "npm test" as its check', async () => {
    const root = repository();
    const names = readdirSync(THIS_PROJECT).filter((name) => !['.git', 'dist', 'node_modules'].includes(name));
    for (const name of names) cpSync(join(THIS_PROJECT, name), join(root, name), { recursive: true });
    commit(root, 'The project', settings({ checkout: { link: ['node_modules'] } }));
    symlinkSync(join(THIS_PROJECT, 'node_modules'), join(root, 'node_modules'));
    const session = open(root);
    // On the base it fails at once, so the project is built only for the candidate.
    const checks = ['test -f NOTES.md && npm test -- tests/store/store'];
    const id = commission(session, 'echo "A note" > NOTES.md', { checks, timeoutMs: 100_000 });
    await runNight(session);
    const { state, attempt } = outcomeOf(session, id);
    expect(state, JSON.stringify(attempt.outcome.receipts)).toBe('passed');
    expect(attempt.outcome.containment).toBe('kernel');
    expect(git(root, 'diff', '--name-only', 'main', attempt.branch)).toBe('NOTES.md');
  });
});

test.each([
  ['auto', 0, { result: 'passed', containment: 'advisory' }],
  ['required', 4, { result: 'unverified', reasons: ['not-run'] }],
])('with no sandbox installed, sandbox: %s exits %i with %j', async (sandbox, exit, slot) => {
  const root = folder(settings({ sandbox, jobs: { work: { schedule: '@yearly', run: 'echo done' } } }));
  const ran = await cli(root, { PATH: pathWith() }).run('job', 'run', 'work', '--json');
  expect(ran.exit).toEqual(exit);
  expect(JSON.parse(ran.stdout)).toMatchObject(slot);
});
