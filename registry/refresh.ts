import type { Config } from '../core/config/schema.js';
import { codeOf, messageOf } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import { record } from '../store/events.js';
import { knownSources, putSource, removeSource } from '../store/sources.js';
import type { Store } from '../store/store.js';
import { readHistory } from './history.js';
import { importSource } from './import.js';
import { listSources } from './sources/list.js';
import { fetchSource } from './sources/read.js';

export interface Unread {
  source: string;
  cause: string;
}

/**
 * Reads every source, and then git's history. One that cannot be read is recorded and returned: its items stay as
 * they were, and the others are still read.
 */
export async function refreshRegistry(
  store: Store,
  root: string,
  config: Pick<Config, 'sources' | 'timezone'>,
  progress: Progress,
): Promise<Unread[]> {
  const unread: Unread[] = [];
  const attempt = async (source: string, read: () => Promise<unknown>, failed?: (cause: string) => void) => {
    progress.doing(`Reading ${source}`);
    try {
      await read();
    } catch (error) {
      if (codeOf(error) === 'lease-lost') throw error;
      const cause = messageOf(error);
      store.write(() => {
        failed?.(cause);
        record(store, { type: 'source.unavailable', source, cause });
      });
      unread.push({ source, cause });
    }
  };

  const known = knownSources(store);
  const sources = listSources(root, config.sources, known);
  for (const { path } of known) {
    if (!sources.some((source) => source.path === path)) forgetSource(store, path);
  }
  for (const source of sources) {
    await attempt(
      source.path,
      async () => importSource(store, root, source, await fetchSource(root, source, config.timezone), config.timezone),
      (fault) => putSource(store, source, fault),
    );
  }
  await attempt('the git history', () => readHistory(store, root));
  return unread;
}

/** Stops reading a source. Its items stay, and follow their rows if those turn up in another source. */
export function forgetSource(store: Store, path: string): void {
  store.write(() => {
    removeSource(store, path);
    record(store, { type: 'source.forgotten', source: path });
  });
}
