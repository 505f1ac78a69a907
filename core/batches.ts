import { setTimeout as delay, setImmediate } from 'node:timers/promises';

const BATCH_SIZE = 4000;

/**
 * The pause must be this long because a process that waits for the store's write lock tries about ten times a second.
 */
const PAUSE_MS = 110;
const BATCHES_PER_PAUSE = 8;

/**
 * Processes a long list in batches. The lease can be renewed between batches, and regular pauses let other processes
 * write.
 */
export async function inBatches<Entry>(entries: readonly Entry[], work: (batch: Entry[]) => void): Promise<void> {
  for (let batch = 0; batch * BATCH_SIZE < entries.length; batch += 1) {
    if (batch > 0) await (batch % BATCHES_PER_PAUSE === 0 ? delay(PAUSE_MS) : setImmediate());
    work(entries.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE));
  }
}
