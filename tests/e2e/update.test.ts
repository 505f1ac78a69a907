import { appendFileSync, cpSync, readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_PROGRESS } from '../../core/progress.js';
import { HOUR, MINUTE } from '../../core/time/duration.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { problemsIn } from '../../orchestrator/runtime/problems.js';
import { cli } from '../support/cli.js';
import { folder, read, write } from '../support/files.js';
import { listener } from '../support/servers.js';
import { commission, events, open, outcomeOf } from '../support/session.js';
import { latch, liveWorkspace, settings, upInProcess } from '../support/unattended.js';

const THIS_PROJECT = join(import.meta.dirname, '..', '..');

/** Starts `up` from a copy of Steward, which the test can change while it runs. */
async function upFromCopy(keys, ...flags) {
  const copy = folder();
  const bin = join(copy, 'dist', 'bin');
  cpSync(join(THIS_PROJECT, 'dist', 'bin'), bin, { recursive: true });
  cpSync(join(THIS_PROJECT, 'package.json'), join(copy, 'package.json'));
  for (const name of ['node_modules', 'dist/app', 'dist/audio', 'dist/registry'])
    symlinkSync(join(THIS_PROJECT, name), join(copy, name));
  const main = join(bin, 'steward.cjs');

  const live = liveWorkspace({ redis: 'off', ...keys });
  const startAnother = () => cli(live.root, {}, [], main).start('up', '--json', '--port', '0', ...flags);
  const started = startAnother();
  const { url } = await started.firstLine();
  return {
    live,
    ...started,
    startAnother,
    health: async () => (await fetch(`${url}/healthz`)).status,
    update: () => appendFileSync(main, '\n// A later version.\n'),
    /** Moves away the bundle files with that name. Returns a function that puts them back. */
    remove(part) {
      const paths = readdirSync(bin).flatMap((name) => (name.startsWith(`${part}-`) ? join(bin, name) : []));
      const aside = (path) => join(copy, basename(path));
      for (const path of paths) renameSync(path, aside(path));
      return () => paths.map((path) => renameSync(aside(path), path));
    },
  };
}

test('an up whose files were updated reports a problem at once, until it is restarted', async () => {
  const { url, requests } = await listener();
  const { live, health, update, child, ended } = await upFromCopy({ notify: [{ type: 'webhook', url }] });
  update();
  await expect.poll(() => requests).toMatchObject([{ body: { title: 'Steward needs a look' } }]);
  expect(await health()).toBe(503);
  expect((await live.json('status')).problems).toEqual([expect.stringMatching(/has been updated.*Start it again/)]);

  child.kill('SIGTERM');
  await ended;
  expect((await live.json('status')).problems).toEqual([]);
  await expect.poll((await live.up()).health).toBe(200);
});

test('with --exit-on-update, up finishes the running job and then exits with no problem reported', async () => {
  const { path, wait, release } = latch();
  const jobs = { long: { schedule: '@yearly', run: wait, reads: [path] } };
  const { live, update, ended, child } = await upFromCopy({ jobs }, '--exit-on-update');
  const ran = live.json('job', 'run', 'long');
  await expect.poll(() => events(live, 'attempt.started')).toHaveLength(1);
  update();
  await live.json('sweep');
  expect(child.exitCode).toBeNull();

  release();
  expect(await ran).toMatchObject({ result: 'passed' });
  expect(await ended).toMatchObject({ exit: 0, stderr: expect.stringContaining('making way for the new one') });
  expect(events(live, 'trouble.began')).toEqual([]);
});

test('with --exit-on-update, up and its standby exit without waiting for a commission, and the new version reruns it', async () => {
  const { wait, release } = latch();
  const { live, update, ended, startAnother } = await upFromCopy({ sandbox: 'off' }, '--exit-on-update');
  const id = commission(live, `${wait}; echo Words.`, { kind: 'document', urgent: true });
  await expect.poll(() => events(live, 'attempt.started')).toHaveLength(1);
  const standby = startAnother();
  expect(await standby.firstLine()).toMatchObject({ role: 'standby' });
  update();
  expect((await ended).exit).toBe(0);
  expect((await standby.ended).exit).toBe(0);

  release();
  await live.up();
  await expect.poll(() => outcomeOf(live, id).state).toBe('passed');
});

test('a night that cannot start is a problem, sends one notice, stops the heartbeat, and is later reported as fixed', async () => {
  const notices = await listener();
  const monitor = await listener();
  const notify = [{ type: 'webhook', url: notices.url }];
  const { live, health, remove } = await upFromCopy({ notify });
  const putBack = remove('night');
  const [from, to] = [-1, 1].map((hours) => new Date(Date.now() + hours * HOUR).toISOString().slice(11, 16));
  const configure = (keys) => write(live.root, settings({ redis: 'off', notify, night: { from, to }, ...keys }));
  configure({});
  await expect.poll(() => notices.requests).toMatchObject([{ body: { title: 'Steward needs a look' } }]);
  expect(await health()).toBe(503);

  configure({ heartbeat: { url: monitor.url }, concurrency: 3 });
  await expect.poll(() => events(live, 'queue.opened')).toHaveLength(2);
  const { exit, stderr } = await live.run('night');
  expect(exit).toBe(4);
  expect(stderr).toMatch(/Cannot find module \S+ If Steward was updated or moved/);
  expect((await live.json('status')).problems).toEqual([expect.stringContaining('The night could not be run')]);
  expect(monitor.requests).toHaveLength(0);
  expect(notices.requests).toHaveLength(1);

  putBack();
  await live.json('night');
  await expect.poll(health).toBe(200);
  expect(read(live.root, '.steward/reports/report-1/report.md')).toContain('each minute. It has been fixed since.');
  expect(monitor.requests).not.toEqual([]);
});

test('a watched report that cannot be published is a problem, and is tried each minute until it is', async () => {
  const session = open(
    folder({
      ...settings({ night: { from: '23:00', to: '23:30' }, watch: { reports: ['notes'] } }),
      'notes/one.md': '# One\n\nWords.',
    }),
  );
  const { store, clock, config, workspace } = session;
  const blocked = join(workspace.state, 'reports');
  rmSync(blocked, { recursive: true, force: true });
  write(workspace.state, { reports: 'in the way' });
  await upInProcess(session);
  const problemsAfterAMinute = async () => {
    clock.jump(MINUTE);
    // A request is answered only after a pass, so this waits for a pass.
    await runAsHolder(session, { kind: 'merge' }, NO_PROGRESS, new AbortController().signal, null);
    return problemsIn(store, config);
  };
  const failing = [expect.stringContaining('Reports could not be published')];
  await expect.poll(problemsAfterAMinute).toEqual(failing);
  expect(await problemsAfterAMinute()).toEqual(failing);
  expect(events(session, 'trouble.ended')).toEqual([]);

  rmSync(blocked);
  await expect.poll(problemsAfterAMinute).toEqual([]);
  expect(readdirSync(blocked)).toHaveLength(1);
});
