import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { clientOf } from '../support/browser.js';
import { folder, read } from '../support/files.js';
import { medians, quantile } from '../support/measure.js';
import { liveWorkspace } from '../support/unattended.js';

const STARTS = 41;
const CLIENTS = 5;
const REQUESTS = 200;
const RUNS = 3;

const NAMES = Array.from({ length: CLIENTS }, (_, n) => `job-${n}`);

/** Starts `up`, and gives a function that has a job run by HTTP and waits for its verdict. */
async function startSteward(server, sandbox) {
  const jobs = Object.fromEntries(NAMES.map((name) => [name, { schedule: '@yearly', run: 'true' }]));
  jobs.stamp = { schedule: '@yearly', run: 'date +%s%3N > stamps/started', writes: ['stamps/'] };
  const live = liveWorkspace({ sandbox, jobs });
  const up = await live.up();
  const { post } = clientOf(server === 'up' ? up : await live.start('serve', '--json', '--port', '0').firstLine());
  const run = async (name) => {
    const response = await post(`/api/jobs/${name}/run`, '{"wait": true}');
    expect(await response.json()).toMatchObject({ result: 'passed' });
  };
  return { root: live.root, run };
}

const bareSpawn = (command, cwd) => once(spawn('/bin/sh', ['-c', command], { cwd }), 'close');

/** The time from calling `start` to the time that its command wrote to `file`. */
async function msToStart(start, root, file) {
  await delay(20);
  const askedAt = Date.now();
  await start();
  return Number(read(root, file)) - askedAt;
}

/** Five clients, each of which waits for one run before it asks for the next. */
function fromAllClients(run) {
  const client = async (name) => {
    for (let n = 0; n < REQUESTS / CLIENTS; n += 1) await run(name);
  };
  return () => Promise.all(NAMES.map(client));
}

test.each([
  ['up', 'off'],
  ['up', 'required'],
  ['serve', 'off'],
])('no-op jobs that are run by HTTP, through %s, with the sandbox %s', async (server, sandbox) => {
  const { root, run } = await startSteward(server, sandbox);
  const times = await medians(
    RUNS,
    fromAllClients(run),
    fromAllClients(() => bareSpawn('true')),
  );
  const [rate, bareRate] = times.map((ms) => Math.round((1000 * REQUESTS) / ms));

  const bareRoot = folder();
  const starts = [];
  const bareStarts = [];
  for (let n = 0; n < STARTS; n += 1) {
    starts.push(await msToStart(() => run('stamp'), root, 'stamps/started'));
    bareStarts.push(await msToStart(() => bareSpawn('date +%s%3N > started', bareRoot), bareRoot, 'started'));
  }
  const start = quantile(starts, 0.5);
  const bareStart = quantile(bareStarts, 0.5);

  console.log(`From a request to its command starting: ${start} ms, against ${bareStart} ms for a bare spawn`);
  console.log(`Judged runs a second, from ${CLIENTS} clients: ${rate}, against ${bareRate} bare spawns`);
  // The targets are for no sandbox, as the baselines have none.
  if (sandbox === 'required') return;
  expect(start).toBeLessThanOrEqual(Math.max(40, 15 * bareStart));
  expect(rate).toBeGreaterThanOrEqual(60);
});
