import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { receiptsOf } from '../../core/records/receipt.js';
import { cli } from '../support/cli.js';
import { folder, read, repository, write } from '../support/files.js';
import { needs } from '../support/programs.js';
import { clause } from '../support/rulings.js';
import { listener } from '../support/servers.js';
import { commission, open, outcomeOf, runNight } from '../support/session.js';
import { settings } from '../support/unattended.js';

function withJob(job, keys = {}, env = {}) {
  const home = folder();
  const root = folder();
  const commands = cli(root, { HOME: home, ...env });
  const configure = (more = {}) =>
    write(root, settings({ redis: 'off', jobs: { work: { schedule: '@yearly', ...job, ...more } }, ...keys }));
  configure();
  const runJob = async () => JSON.parse((await commands.run('job', 'run', 'work', '--json')).stdout);
  /** Pastes the lines that a note gives. */
  const follow = async (note) => {
    const lines = note.match(/(?<=“)\w+: \[.*?\](?=”)/g);
    const { writes, effects, allow, jobs } = parse(lines.join('\n'));
    configure({ writes, effects });
    write(root, { 'constitution.md': clause('Backups', `allow: [${allow}]\njobs: [${jobs}]`) });
    await commands.json('constitution', 'ratify', 'backups');
  };
  return { ...commands, home, root, configure, runJob, follow };
}

/** A name of this test's own in one of the machine's temporary folders. It has no digits, which would look like a date. */
function uniquePath(parent, extension = '') {
  const path = join(parent, `left${randomUUID().replace(/[\d-]/g, 'x')}${extension}`);
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

describe('in the sandbox', () => {
  needs('bwrap');

  test('a backup in ~ is kept, and is named with its remedy by job run, job history, the notice and the report', async () => {
    const hook = await listener();
    const job = { run: 'mkdir ~/backups && echo data > ~/backups/db.sql' };
    const { run, json, root } = withJob(job, { notify: [{ type: 'webhook', url: hook.url }] });
    const ran = await run('job', 'run', 'work');
    expect(ran.exit).toBe(4);
    expect(read(/kept it in (\S+)\. /.exec(ran.stdout)[1], 'home/backups/db.sql')).toBe('data\n');
    const history = await run('job', 'history', 'work');
    await json('night');
    const report = (await cli(root).run('report', 'show')).stdout.replaceAll('\\', '');
    const notice = hook.requests.find(({ body }) => body.title.includes('needs a look'));
    for (const text of [ran.stdout, history.stdout, JSON.stringify(notice.body), report]) {
      expect(text).toContain('~/backups/db.sql');
      expect(text).toContain('writes: [~/backups]');
      expect(text).toContain('allow: [outside.write]');
    }
  });

  test.each([
    ['a folder in /tmp', '/tmp', '', (path) => `mkdir -p ${path}; date +%N > ${path}/a`, '/a'],
    ['a folder in /var/tmp', '/var/tmp', '', (path) => `mkdir -p ${path}; date +%N > ${path}/a`, '/a'],
    ['a file in /dev/shm', '/dev/shm', '.txt', (path) => `date +%N > ${path}`, ''],
    ['a file in /tmp that is replaced', '/tmp', '.txt', (path) => `date +%N > /tmp/a; mv /tmp/a ${path}`, ''],
    ['a file in /tmp that is added to', '/tmp', '.txt', (path) => `date +%N >> ${path}`, ''],
  ])('following the advice for %s works, run after run', async (_, parent, extension, command, inside) => {
    const path = uniquePath(parent, extension);
    // A job can replace a file in /tmp only if its scratch folder is on the same file system.
    const TMPDIR = uniquePath('/tmp');
    mkdirSync(TMPDIR);
    const { runJob, follow } = withJob({ run: command(path) }, {}, { TMPDIR });
    const { note, reasons } = await runJob();
    expect(reasons).toEqual(['files-left']);
    expect(existsSync(path)).toBe(false);
    await follow(note);
    expect((await runJob()).result).toBe('passed');
    const first = read(path + inside);
    expect((await runJob()).result).toBe('passed');
    expect(read(path + inside)).not.toBe(first);
  });

  test('a backup to a device that the sandbox lacks fails', async () => {
    expect((await withJob({ run: 'echo data > /dev/tape' }).runJob()).result).toBe('failed');
  });

  test('a job that removes a folder of its writes is told to list the folder above', async () => {
    const path = uniquePath('/tmp');
    const { runJob, follow } = withJob({ run: `rm -rf ${path} && mkdir ${path} && echo data > ${path}/a` });
    await follow((await runJob()).note);
    expect((await runJob()).note).toContain('list the folder that holds it under jobs.work.writes');
  });

  describe.each([
    [
      'git and mktemp',
      ['git'],
      'git init; git config --global user.name A; echo x > $(mktemp); echo x > $(mktemp -p /tmp)',
    ],
    ['npm', ['npm'], 'npm init -y; npm install --offline; npm pack'],
    ['Node’s compile cache', [], 'echo 1 > a.js; NODE_COMPILE_CACHE=/tmp/node-compile-cache node a.js'],
    ['go', ['go'], 'go mod init a; go env -w GOFLAGS=-mod=mod; echo package a > a.go; go list'],
  ])('the files of %s', (_, programs, script) => {
    needs(...programs);
    test('are not news', async () => {
      const { runJob } = withJob({ run: `set -e; cd $(mktemp -d); ${script}` });
      expect(await runJob()).toMatchObject({ result: 'passed', note: null });
    });
  });

  test.each([
    ['in ~ is not passed', 'echo data > ~/report.txt; echo x > new', 'unverified', ['files-left']],
    ['hidden in ~, beside a change, passes', 'echo data > ~/.report.txt; echo x > new', 'passed', []],
    ['hidden in ~, with no change, is told so', 'echo data > ~/.report.txt', 'failed', ['no-change', 'files-left']],
    ['in /tmp, with no change, is told so', 'echo data > /tmp/report.txt', 'failed', ['no-change', 'files-left']],
    ['in /tmp, beside a change, passes', 'echo data > /tmp/report.txt; cp /tmp/report.txt new', 'passed', []],
  ])('a commission that leaves a file %s, and the file is kept', async (_, run, state, reasons) => {
    const session = open(repository(settings({ checkout: { setup: 'echo x > ~/of-the-setup.txt' } })));
    const id = commission(session, run, { checks: ['true'] });
    await runNight(session);
    const outcome = outcomeOf(session, id);
    expect(outcome).toMatchObject({ state, reasons });
    expect(receiptsOf(outcome.attempt.outcome.receipts, 'left')).toMatchObject([{ count: 1, kept: { count: 1 } }]);
    expect((await cli(session.root).run('commission', 'show', '1')).stdout).toMatch(/Left.*report\.txt/);
  });
});

describe.each(['auto', 'off'])('with sandbox: %s', (sandbox) => {
  test.each([
    ['a folder', 'mkdir -p ~/backups; echo data > ~/backups/db.sql', 'backups/db.sql'],
    ['a file that is replaced', 'echo data > ~/a; mv ~/a ~/db.sql', 'db.sql'],
    ['a dated file', 'echo data > ~/db-2026-01-07.sql', 'db-2026-01-07.sql'],
  ])('following the advice for %s in ~ works', async (_, run, path) => {
    const { runJob, follow, home } = withJob({ run }, { sandbox });
    await follow((await runJob()).note);
    expect((await runJob()).result).toBe('passed');
    expect(read(home, path)).toBe('data\n');
  });

  test('following the advice for a file in $TMPDIR puts it in /tmp, where a gate sees it', async () => {
    const path = uniquePath('/tmp', '.sql');
    const name = path.replace('/tmp', '$TMPDIR');
    const { runJob, follow } = withJob({ run: `echo data > ${name}`, gates: [`test -s ${name}`] }, { sandbox });
    const { note, reasons } = await runJob();
    expect(reasons).toEqual(['gate-failed', 'files-left']);
    await follow(note);
    expect((await runJob()).result).toBe('passed');
    expect(read(path)).toBe('data\n');
  });

  test('discards lets off only the files that it lists', async () => {
    const { runJob, configure } = withJob({ run: 'echo x > ~/a.log; echo x > $TMPDIR/b.log' }, { sandbox });
    configure({ discards: ['~/*.log'] });
    const { note } = await runJob();
    expect(note).toContain('it left $TMPDIR/b.log (');
    configure(parse(/discards: \[.*?\]/.exec(note)[0]));
    expect((await runJob()).result).toBe('passed');
  });
});
