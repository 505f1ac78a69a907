import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { EmbeddedQueue } from '../../jobs/queue/embedded.js';
import { Spool } from '../../jobs/worker/spool.js';
import { Worker } from '../../jobs/worker/worker.js';
import { folder } from '../support/files.js';
import { anOrder, anOutcome, NO_FILES } from '../support/orders.js';
import { manualClock } from '../support/session.js';

const TIMING = { heartbeatMs: 1, replyMs: 1, giveUpAfterMs: 60_000 };
const finishes = async () => ({ outcome: anOutcome(), cargo: NO_FILES });
const runsUntilStopped = async (_, signal) => {
  await once(signal, 'abort');
  return { outcome: anOutcome({ status: 'stopped' }), cargo: NO_FILES };
};

/** `holder` maps each type of request to its reply. Any other type gets no reply, and advances the worker's clock. */
async function startWorker(execute, holder, spool = new Spool(folder())) {
  const queue = new EmbeddedQueue();
  const clock = manualClock();
  const requestTypes = [];
  queue.serve((request) => {
    requestTypes.push(request.type);
    if (holder[request.type]) return holder[request.type];
    clock.advance(20_000);
    throw new Error('silent');
  });
  const worker = new Worker(queue, spool, execute, clock, TIMING);
  onTestFinished(() => worker.stop());
  await worker.deliverSpooled();
  worker.take('local', 1);
  return { queue, worker, requestTypes, spool };
}

test('runs nothing unless its claim is accepted', async () => {
  const ran = [];
  const { queue, worker, requestTypes } = await startWorker((order) => ran.push(order), { claim: 'refused' });
  await queue.send(anOrder());
  await worker.stop();
  expect(requestTypes).toEqual(['claim']);
  expect(ran).toEqual([]);
});

test('stops when the holder refuses a heartbeat', async () => {
  const { queue, requestTypes } = await startWorker(runsUntilStopped, {
    claim: 'accepted',
    heartbeat: 'refused',
    outcome: 'refused',
  });
  await queue.send(anOrder());
  await expect.poll(() => requestTypes).toEqual(['claim', 'heartbeat', 'outcome']);
});

test('stops by itself after a minute with no acknowledgement', async () => {
  const { queue, requestTypes } = await startWorker(runsUntilStopped, { claim: 'accepted', outcome: 'accepted' });
  await queue.send(anOrder());
  await expect.poll(() => requestTypes).toEqual(['claim', 'heartbeat', 'heartbeat', 'heartbeat', 'outcome']);
});

test('keeps an outcome on disk until a holder accepts it, even across a restart', async () => {
  const first = await startWorker(finishes, { claim: 'accepted' });
  await first.queue.send(anOrder());
  await expect.poll(() => first.requestTypes).toContain('outcome');
  await first.worker.stop();
  expect(first.spool.pending()).toMatchObject([{ attempt: 'commission-1.1' }]);

  const second = await startWorker(finishes, { outcome: 'accepted' }, first.spool);
  expect(second.requestTypes).toEqual(['outcome']);
  expect(first.spool.pending()).toEqual([]);
});

test('an outcome is on disk before it is sent, and is not sent again from there meanwhile', async () => {
  const spool = new Spool(folder());
  const spooledWhenSent = [];
  let accept = (_reply) => {};
  const accepted = new Promise((resolve) => {
    accept = resolve;
  });
  const { queue, worker } = await startWorker(finishes, {}, spool);
  queue.serve(({ type }) => {
    if (type !== 'outcome') return 'accepted';
    return spooledWhenSent.push(spool.pending().length) === 1 ? accepted : 'accepted';
  });
  await queue.send(anOrder());
  await expect.poll(() => spooledWhenSent.length).toBe(1);
  await worker.deliverSpooled();
  accept('accepted');
  expect(spooledWhenSent).toEqual([1]);
});
