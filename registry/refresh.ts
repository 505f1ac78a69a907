import type { Config } from '../core/config/schema.js';
import { codeOf, messageOf } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import { redactorFor } from '../core/secrets/workspace-secrets.js';
import { record } from '../store/events.js';
import { putSource, removeSource, storedSources } from '../store/sources.js';
import type { Store } from '../store/store.js';
import { readArrivals } from './arrivals.js';
import { readHistory } from './history.js';
import { importSource } from './import.js';
import { listSources } from './sources/list.js';
import { fetchSource } from './sources/read.js';

export interface SourceFailure {
  source: string;
  cause: string;
}

/**
 * Reads every source, and then git's history. A source that cannot be read is recorded and returned. Its items stay as
 * they were, and the other sources are still read.
 */
export async function refreshRegistry(
  store: Store,
  root: string,
  config: Pick<Config, 'sources' | 'timezone' | 'base'>,
  progress: Progress,
): Promise<SourceFailure[]> {
  const failures: SourceFailure[] = [];
  const tryRead = async (source: string, read: () => Promise<unknown>, onFailure?: (cause: string) => void) => {
    progress.doing(`Reading ${source}`);
    try {
      await read();
    } catch (error) {
      if (codeOf(error) === 'lease-lost') throw error;
      const cause = redactorFor(root).redact(messageOf(error));
      store.write(() => {
        onFailure?.(cause);
        record(store, { type: 'source.unavailable', source, cause });
      });
      failures.push({ source, cause });
    }
  };

  const stored = storedSources(store);
  const sources = listSources(root, config.sources, stored);
  for (const { path } of stored) {
    if (!sources.some((source) => source.path === path)) forgetSource(store, path);
  }
  for (const source of sources) {
    await tryRead(
      source.path,
      async () => importSource(store, root, source, await fetchSource(root, source, config.timezone), config.timezone),
      (fault) => putSource(store, source, fault),
    );
  }
  await tryRead('the git history', async () => {
    await readHistory(store, root, config.base);
    await readArrivals(store, root, config.base);
  });
  return failures;
}

/** Stops reading a source. Its items stay, and move to another source if their rows appear there. */
export function forgetSource(store: Store, path: string): void {
  store.write(() => {
    removeSource(store, path);
    record(store, { type: 'source.forgotten', source: path });
  });
}
