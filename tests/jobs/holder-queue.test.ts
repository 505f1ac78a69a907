import { expect, onTestFinished, test, vi } from 'vitest';
import { HolderQueue } from '../../jobs/queue/holder-queue.js';
import { anOrder } from '../support/orders.js';

test('orders that are sent together try one connection, and all run if it fails', async () => {
  const url = vi.fn().mockResolvedValueOnce('unused').mockRejectedValue(new Error('no server'));
  const source = { isPrivate: true, url, release: async () => {} };
  const queue = await HolderQueue.open(source, 'workspace', {}, 'when needed');
  onTestFinished(() => queue.close());
  const ran = [];
  queue.take('local', 2, async ({ attempt }) => void ran.push(attempt));
  await Promise.all(['a', 'b'].map((attempt) => queue.send(anOrder({ attempt }))));
  expect(url).toHaveBeenCalledTimes(2);
  expect(ran).toEqual(['a', 'b']);
});
