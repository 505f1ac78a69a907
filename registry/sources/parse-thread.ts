import { parentPort, workerData } from 'node:worker_threads';
import { inBatches } from '../../core/batches.js';
import { messageOf, StewardError } from '../../core/errors.js';
import { textsWithinLimits } from './limit-checks.js';
import type { ThreadMessage } from './parse.js';

const send = (message: ThreadMessage): void => parentPort?.postMessage(message);

try {
  // The parsers are slow to load, so they are imported only after the limits are checked.
  const texts = textsWithinLimits(workerData);
  const { rows, ...rest } = (await import('./parse.js')).parseSource(workerData, texts);
  await inBatches(rows, (batch) => send({ rows: batch }));
  send({ rest });
} catch (error) {
  send({ error: { code: error instanceof StewardError ? error.code : 'bad-source', message: messageOf(error) } });
}
