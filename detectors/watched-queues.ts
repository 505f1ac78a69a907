import { readdir, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { z } from 'zod';
import type { Config } from '../core/config/schema.js';
import { LIMITS } from '../core/limits.js';
import { fullPath } from '../core/paths.js';
import { readText, sha256 } from '../core/text/text.js';
import { HOUR } from '../core/time/duration.js';
import { countMatches } from '../registry/sources/bounds.js';
import { ownQueues, putQueueMark, queueMark } from '../store/queues.js';
import type { Store } from '../store/store.js';
import type { WatchedQueue } from './inputs.js';

/** A commission waits for the night, and a notice for its next try. */
const OWN = [
  { name: 'commissions', consumer: 'the dispatcher', patience: 36 * HOUR },
  { name: 'notices', consumer: 'the outbox', patience: HOUR },
] as const;

/** Samples every queue, and moves the mark of each whose consumer has done something. Returns them as they were found. */
export async function sampleQueues(
  store: Store,
  root: string,
  watched: Config['watch']['queues'],
): Promise<WatchedQueue[]> {
  const own = ownQueues(store);
  const queues: (Omit<WatchedQueue, 'mark'> & { key: string })[] = OWN.map((queue) => ({
    ...queue,
    name: `Steward’s ${queue.name}`,
    key: queue.name,
    sample: own[queue.name],
  }));
  for (const { name, path, consumer } of watched) {
    const [entries, output] = await Promise.all([entriesAt(fullPath(root, path)), entriesAt(fullPath(root, consumer))]);
    // A consumer whose file is not there has never done anything.
    queues.push({
      name,
      path,
      consumer,
      patience: 0,
      key: JSON.stringify([path, consumer]),
      sample: entries && { length: entries.length, consumer: output?.digest ?? '' },
    });
  }
  return queues.map(({ key, ...queue }) => {
    const [{ sample }, mark] = [queue, queueMark(store, key)];
    if (sample && (sample.consumer !== mark?.consumer || sample.length <= mark.length))
      putQueueMark(store, key, sample);
    return { ...queue, mark };
  });
}

/** The lines of a file that are not empty, the entries of a JSON list, or the files in a folder. */
async function entriesAt(path: string): Promise<{ length: number; digest: string } | null> {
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
