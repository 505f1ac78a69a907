import { setTimeout as delay, setImmediate } from 'node:timers/promises';

const BATCH = 4000;

/** Another process that wants the store's write lock tries for it about ten times a second. */
const GIVE_WAY_MS = 110;
const GIVE_WAY_EVERY = 8;

/** Walks a long list in batches. Between them the lease is renewed, and every so often other processes get to write. */
export async function inBatches<Entry>(entries: readonly Entry[], work: (batch: Entry[]) => void): Promise<void> {
  for (let batch = 0; batch * BATCH < entries.length; batch += 1) {
    if (batch > 0) await (batch % GIVE_WAY_EVERY === 0 ? delay(GIVE_WAY_MS) : setImmediate());
    work(entries.slice(batch * BATCH, (batch + 1) * BATCH));
  }
}
