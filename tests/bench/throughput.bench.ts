import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as delay } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { ringDoorbell } from '../../core/doorbell.js';
import { MOST_JOBS_AT_ONCE } from '../../orchestrator/dispatch/slots.js';
import { addSlot, getSlot } from '../../store/slots.js';
import { medians } from '../support/measure.js';
import { redisServer } from '../support/servers.js';
import { events } from '../support/session.js';
import { liveWorkspace } from '../support/unattended.js';

const ATTEMPTS = 1000;
const RUNS = 3;

const BARE_WORKER = `
  const [bullmq, ioredis, url, concurrency] = process.argv.slice(1);
  const connection = new (require(ioredis))(url, { maxRetriesPerRequest: null });
  const run = () => new Promise((done) => require('node:child_process').spawn('/bin/sh', ['-c', 'true']).on('close', done));
  new (require(bullmq).Worker)('bare', run, { connection, concurrency: Number(concurrency) }).on('ready', console.log);`;

async function until(isDone) {
  while (!(await isDone())) await delay(20);
}

/** A BullMQ worker in a process of its own, which only spawns the command. */
async function startBareWorker(url) {
  const libraries = ['bullmq', 'ioredis'].map((name) => createRequire(import.meta.url).resolve(name));
  const worker = spawn(process.execPath, ['-e', BARE_WORKER, ...libraries, url, MOST_JOBS_AT_ONCE]);
  const connection = new Redis(url).on('error', () => {});
  const queue = new Queue('bare', { connection }).on('error', () => {});
  onTestFinished(() => worker.kill() && connection.disconnect());
  await once(worker.stdout, 'data');
  return async () => {
    await queue.addBulk(Array(ATTEMPTS).fill({ name: 'job', data: {}, opts: { removeOnComplete: true } }));
    await until(async () => (await queue.getJobCountByTypes('waiting', 'active')) === 0);
  };
}

async function startSteward(url, sandbox) {
  const names = Array.from({ length: MOST_JOBS_AT_ONCE }, (_, n) => `job-${n}`);
  const jobs = Object.fromEntries(names.map((name) => [name, { schedule: '@yearly', run: 'true' }]));
  const live = liveWorkspace({ redis: url, sandbox, jobs });
  const { store } = live;
  await live.up();
  const run = async () => {
    const slot = (_, n) =>
      addSlot(store, { job: names[n % names.length], at: Date.now(), origin: 'manual', late: false });
    const last = store.write(() => Array.from({ length: ATTEMPTS }, slot)).slice(-names.length);
    ringDoorbell(live.workspace.doorbell);
    await until(() => last.every(({ id }) => getSlot(store, id).state === 'passed'));
  };
  return { live, run };
}

test('no-op job attempts, from record to verdict, against a bare BullMQ worker', async () => {
  const redis = await redisServer();
  await redis.start();
  const plain = await startSteward(redis.url, 'off');
  const confined = await startSteward(redis.url, 'required');
  const times = await medians(RUNS, await startBareWorker(redis.url), plain.run, confined.run);
  const [bareRate, stewardRate, sandboxedRate] = times.map((ms) => Math.round((1000 * ATTEMPTS) / ms));
  console.log(`Attempts a second: ${stewardRate}, or ${sandboxedRate} in the sandbox, against ${bareRate}`);
  for (const { live } of [plain, confined]) {
    expect(events(live, 'attempt.judged').map(({ verdict }) => verdict)).toEqual(Array(RUNS * ATTEMPTS).fill('passed'));
    expect(events(live, 'queue.opened')).toMatchObject([{ queue: 'redis' }]);
  }
  expect(stewardRate / bareRate).toBeGreaterThanOrEqual(0.25);
});
