import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { EmbeddedQueue } from '../../jobs/queue/embedded.js';
import { Spool } from '../../jobs/worker/spool.js';
import { Worker } from '../../jobs/worker/worker.js';
import { folder } from '../support/files.js';
import { anOrder, anOutcome, NO_FILES } from '../support/orders.js';
import { manualClock } from '../support/session.js';

const TIMING = { heartbeatMs: 1, replyMs: 1, patienceMs: 60_000 };
const finishes = async () => ({ outcome: anOutcome(), cargo: NO_FILES });
const runsUntilStopped = async (_, signal) => {
  await once(signal, 'abort');
  return { outcome: anOutcome({ status: 'stopped' }), cargo: NO_FILES };
};

/** `holder` gives the reply to each type of request, or nothing to stay silent while the worker's clock runs on. */
async function started(execute, holder, spool = new Spool(folder())) {
  const [queue, clock, heard] = [new EmbeddedQueue(), manualClock(), []];
  queue.serve((request) => {
    heard.push(request.type);
    if (holder[request.type]) return holder[request.type];
    clock.advance(20_000);
    throw new Error('silent');
  });
  const worker = new Worker(queue, spool, execute, clock, TIMING);
  onTestFinished(() => worker.stop());
  await worker.handIn();
  worker.take('local', 1);
  return { queue, worker, heard, spool };
}

test('runs nothing unless its claim is accepted', async () => {
  const ran = [];
  const { queue, worker, heard } = await started((order) => ran.push(order), { claim: 'refused' });
  await queue.send(anOrder());
  await worker.stop();
  expect([heard, ran]).toEqual([['claim'], []]);
});

test('stops when the holder refuses a heartbeat', async () => {
  const { queue, heard } = await started(runsUntilStopped, {
    claim: 'accepted',
    heartbeat: 'refused',
    outcome: 'refused',
  });
  await queue.send(anOrder());
  await expect.poll(() => heard).toEqual(['claim', 'heartbeat', 'outcome']);
});

test('stops by itself after a minute with no acknowledgement', async () => {
  const { queue, heard } = await started(runsUntilStopped, { claim: 'accepted', outcome: 'accepted' });
  await queue.send(anOrder());
  await expect.poll(() => heard).toEqual(['claim', 'heartbeat', 'heartbeat', 'heartbeat', 'outcome']);
});

test('keeps an outcome on disk until a holder has it, across a restart', async () => {
  const first = await started(finishes, { claim: 'accepted' });
  await first.queue.send(anOrder());
  await expect.poll(() => first.heard).toContain('outcome');
  await first.worker.stop();
  expect(first.spool.pending()).toMatchObject([{ attempt: 'commission-1.1' }]);

  const second = await started(finishes, { outcome: 'accepted' }, first.spool);
  expect(second.heard).toEqual(['outcome']);
  expect(first.spool.pending()).toEqual([]);
});
