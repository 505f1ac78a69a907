import { parentPort, workerData } from 'node:worker_threads';
import { messageOf, StewardError } from '../../core/errors.js';
import { inBatches } from '../../core/pace.js';
import { parseSource, type ThreadMessage } from './parse.js';

const send = (message: ThreadMessage): void => parentPort?.postMessage(message);

try {
  const { rows, ...rest } = parseSource(workerData);
  await inBatches(rows, (batch) => send({ rows: batch }));
  send({ rest });
} catch (error) {
  send({ error: { code: error instanceof StewardError ? error.code : 'bad-source', message: messageOf(error) } });
}
