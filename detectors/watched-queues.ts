import { readdir, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import type { Config } from '../core/config/schema.js';
import { LIMITS } from '../core/limits.js';
import { fullPath } from '../core/paths.js';
import { readText, sha256 } from '../core/text/text.js';
import { HOUR } from '../core/time/duration.js';
import { countMatches } from '../registry/sources/limit-checks.js';
import { internalQueues, putQueueMark, queueMark } from '../store/queues.js';
import type { Store } from '../store/store.js';
import type { WatchedQueue } from './inputs.js';

/** The grace periods allow for a commission to wait for the night, and for a notice to wait for its next try. */
const INTERNAL_QUEUES = [
  { name: 'commissions', consumer: 'the dispatcher', graceMs: 36 * HOUR },
  { name: 'notices', consumer: 'the outbox', graceMs: HOUR },
] as const;

/**
 * Samples every queue, and updates its mark if it was consumed or has not grown. Returns the marks from before the
 * update.
 */
export async function sampleQueues(
  store: Store,
  root: string,
  watched: Config['watch']['queues'],
): Promise<WatchedQueue[]> {
  const internalSamples = internalQueues(store);
  const queues: (Omit<WatchedQueue, 'mark'> & { key: string })[] = INTERNAL_QUEUES.map((queue) => ({
    ...queue,
    name: `Steward’s ${queue.name}`,
    key: queue.name,
    sample: internalSamples[queue.name],
  }));
  for (const { name, path, consumer } of watched) {
    const [entries, output] = await Promise.all([
      sampleEntries(fullPath(root, path)),
      sampleEntries(fullPath(root, consumer)),
    ]);
    // A missing consumer file means that the consumer has never done anything.
    queues.push({
      name,
      path,
      consumer,
      graceMs: 0,
      key: JSON.stringify([path, consumer]),
      sample: entries && { length: entries.length, consumer: output?.digest ?? '' },
    });
  }
  return queues.map(({ key, ...queue }) => {
    const { sample } = queue;
    const mark = queueMark(store, key);
    if (sample && (sample.consumer !== mark?.consumer || sample.length <= mark.length))
      putQueueMark(store, key, sample);
    return { ...queue, mark };
  });
}

/** Counts and hashes the non-empty lines of a file, the entries of a JSON list, or the files in a folder. */
async function sampleEntries(path: string): Promise<{ length: number; digest: string } | null> {
  try {
    if ((await stat(path)).isDirectory()) {
      const names = (await readdir(path)).filter((name) => !name.startsWith('.')).sort();
      return { length: names.length, digest: names.length > 0 ? sha256(names.join('\n')) : '' };
    }
    const text = readText(path, path, LIMITS.sourceBytes, 'bad-file').trim();
    const length =
      extname(path) === '.json' && text.startsWith('[')
        ? z.array(z.unknown()).parse(JSON.parse(text)).length
        : countMatches(text, /^[ \t]*\S/gm, Number.POSITIVE_INFINITY);
    return { length, digest: length > 0 ? sha256(text) : '' };
  } catch {
    return null;
  }
}
