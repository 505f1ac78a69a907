import { appendFileSync, cpSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { folder, write } from '../support/files.js';
import { listener } from '../support/servers.js';
import { commission, events, outcomeOf } from '../support/session.js';
import { latch, liveWorkspace, settings } from '../support/unattended.js';

const THIS_PROJECT = join(import.meta.dirname, '..', '..');

/** `up`, from a copy of Steward that the test may change beneath it. */
async function upFromCopy(keys, ...flags) {
  const copy = folder();
  const bin = join(copy, 'dist', 'bin');
  cpSync(join(THIS_PROJECT, 'dist', 'bin'), bin, { recursive: true });
  cpSync(join(THIS_PROJECT, 'package.json'), join(copy, 'package.json'));
  for (const name of ['node_modules', 'dist/app', 'dist/audio', 'dist/registry'])
    symlinkSync(join(THIS_PROJECT, name), join(copy, name));
  const main = join(bin, 'steward.cjs');

  const live = liveWorkspace({ redis: 'off', ...keys });
  const started = cli(live.root, {}, [], main).start('up', '--json', '--port', '0', ...flags);
  const { url } = await started.firstLine();
  return {
    live,
    ...started,
    health: async () => (await fetch(`${url}/healthz`)).status,
    update: () => appendFileSync(main, '\n// A later version.\n'),
    /** Takes away the files of that name, and returns the function that puts them back. */
    remove(part) {
      const paths = readdirSync(bin).flatMap((name) => (name.startsWith(`${part}-`) ? join(bin, name) : []));
      const aside = (path) => join(copy, basename(path));
      for (const path of paths) renameSync(path, aside(path));
      return () => paths.map((path) => renameSync(aside(path), path));
    },
  };
}

test('an up that has been updated beneath itself says so at once, until it is started again', async () => {
  const { url, requests } = await listener();
  const { live, health, update, child, ended } = await upFromCopy({ notify: [{ type: 'webhook', url }] });
  update();
  await expect.poll(() => requests).toMatchObject([{ body: { title: 'Steward needs a look' } }]);
  expect(await health()).toBe(503);
  expect((await live.json('status')).problems).toEqual([expect.stringMatching(/has been updated.*Start it again/)]);

  child.kill('SIGTERM');
  await ended;
  await expect.poll((await live.up()).health).toBe(200);
});

test('under a service, it finishes what is running, and then makes way without a fuss', async () => {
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

test('a night that cannot begin is a problem and a notice, and holds back the heartbeat until it has run', async () => {
  const [notices, monitor] = [await listener(), await listener()];
  const notify = [{ type: 'webhook', url: notices.url }];
  const { live, health, remove } = await upFromCopy({ notify });
  const putBack = remove('night');
  const [from, to] = [-1, 1].map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16));
  const configure = (keys) => write(live.root, settings({ redis: 'off', notify, night: { from, to }, ...keys }));
  configure({});
  await expect.poll(() => notices.requests).toMatchObject([{ body: { title: 'Steward needs a look' } }]);
  expect(await health()).toBe(503);

  configure({ heartbeat: { url: monitor.url } });
  await expect.poll(() => events(live, 'config.reloaded')).toHaveLength(2);
  const { exit, stderr } = await live.run('night');
  expect([exit, stderr]).toEqual([4, expect.stringMatching(/Cannot find module \S+ If Steward was updated or moved/)]);
  expect((await live.json('status')).problems).toEqual([expect.stringContaining('The night could not be run')]);
  expect(monitor.requests).toEqual([]);

  putBack();
  configure({ heartbeat: { url: monitor.url }, concurrency: 3 });
  await expect.poll(() => events(live, 'night.finished')).toHaveLength(1);
  await expect.poll(health).toBe(200);
  expect(monitor.requests).not.toEqual([]);
});

test('so is a report that cannot be published between nights', async () => {
  const { live, health, remove } = await upFromCopy({});
  remove('publishing');
  const id = commission(live, 'echo Words.', { kind: 'document', urgent: true });
  await expect.poll(() => outcomeOf(live, id).state).toBe('passed');
  // A new shift publishes at once, and not at the next minute.
  write(live.root, settings({ redis: 'off', concurrency: 3 }));
  await expect.poll(health).toBe(503);
  expect((await live.json('status')).problems).toEqual([expect.stringContaining('Reports could not be published')]);
});
