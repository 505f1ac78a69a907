import { describe, expect, onTestFinished, test } from 'vitest';
import { EmbeddedQueue } from '../../jobs/queue/embedded.js';
import { RedisQueue } from '../../jobs/queue/redis.js';
import { redisSource } from '../../jobs/queue/redis-source.js';
import { folder } from '../support/files.js';
import { anOrder } from '../support/orders.js';
import { needs } from '../support/programs.js';

const heartbeat = (attempt) => ({ type: 'heartbeat', attempt, claim: 'c' });
const LONG = 60_000;

async function onRedis() {
  const source = redisSource('auto', folder());
  onTestFinished(() => source.release());
  return RedisQueue.open(await source.url(), 'test');
}

describe.each([
  ['embedded', () => new EmbeddedQueue(), []],
  ['redis', onRedis, ['redis-server']],
])('the %s queue', (_, open, programs) => {
  needs(...programs);

  async function openQueue() {
    const queue = await open();
    onTestFinished(() => queue.close());
    return queue;
  }

  /** A worker that takes orders and keeps each running until the test calls `finish`. */
  function holdingWorker(queue, concurrency) {
    const taken = [];
    const release = new Map();
    queue.take('local', concurrency, (order) => {
      taken.push(order.attempt);
      return new Promise((resolve) => release.set(order.attempt, resolve));
    });
    return { taken, finish: (attempt) => release.get(attempt)() };
  }

  test('delivers an order whole, even one sent before any worker came', async () => {
    const queue = await openQueue();
    const order = anOrder({ title: 'Ünïcode, "quotes" and $(more)' });
    await queue.send(order);
    expect(await new Promise((resolve) => queue.take('local', 1, async (taken) => resolve(taken)))).toEqual(order);
  });

  test('delivers in order, and no more at once than the worker asked for', async () => {
    const queue = await openQueue();
    for (const attempt of ['a.1', 'b.1', 'c.1']) await queue.send(anOrder({ attempt }));
    const { taken, finish } = holdingWorker(queue, 2);
    await expect.poll(() => taken).toEqual(['a.1', 'b.1']);
    finish('b.1');
    await expect.poll(() => taken).toEqual(['a.1', 'b.1', 'c.1']);
  });

  test('ignores a duplicate of an order that is waiting or running', async () => {
    const queue = await openQueue();
    for (const attempt of ['a.1', 'a.1']) await queue.send(anOrder({ attempt }));
    const { taken } = holdingWorker(queue, 5);
    await expect.poll(() => taken).toEqual(['a.1']);
    for (const attempt of ['a.1', 'b.1']) await queue.send(anOrder({ attempt }));
    await expect.poll(() => taken).toEqual(['a.1', 'b.1']);
  });

  test('never retries by itself, but delivers an order again if it is sent again', async () => {
    const queue = await openQueue();
    const taken = [];
    queue.take('local', 1, async ({ attempt }) => {
      taken.push(attempt);
      throw new Error('the worker broke');
    });
    for (const attempt of ['a.1', 'b.1']) await queue.send(anOrder({ attempt }));
    await expect.poll(() => taken).toEqual(['a.1', 'b.1']);
    await queue.send(anOrder({ attempt: 'a.1' }));
    await expect.poll(() => taken).toEqual(['a.1', 'b.1', 'a.1']);
  });

  test('does not give an order that needs the workspace to a worker that has only a clone', async () => {
    const queue = await openQueue();
    const base = { kind: 'git', branch: 'main', commit: 'a'.repeat(40), prefix: '' };
    for (const order of [anOrder({ attempt: 'here.1' }), anOrder({ attempt: 'anywhere.1', base })])
      await queue.send(order);
    expect(await new Promise((resolve) => queue.take('shared', 1, async ({ attempt }) => resolve(attempt)))).toBe(
      'anywhere.1',
    );
  });

  test('gives each request its own reply', async () => {
    const queue = await openQueue();
    queue.serve(({ attempt }) => (attempt === 'mine' ? 'accepted' : 'refused'));
    const replies = await Promise.all(['mine', 'theirs', 'mine'].map((attempt) => queue.ask(heartbeat(attempt), LONG)));
    expect(replies).toEqual(['accepted', 'refused', 'accepted']);
  });

  test('gives no reply while there is no holder, or the holder fails, and recovers', async () => {
    const queue = await openQueue();
    expect(await queue.ask(heartbeat('early'), 20)).toBeNull();
    queue.serve(({ attempt }) => (attempt === 'bad' ? JSON.parse('{') : 'accepted'));
    expect(await queue.ask(heartbeat('bad'), 20)).toBeNull();
    expect(await queue.ask(heartbeat('good'), LONG)).toBe('accepted');
  });
});
