import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import type { Config } from '../../core/config/schema.js';
import { liesWithin } from '../../core/paths.js';
import type { Source } from '../../core/records/item.js';
import { filesOf } from '../../registry/sources/files.js';
import { listSources } from '../../registry/sources/list.js';
import { storedSources } from '../../store/sources.js';
import type { Store } from '../../store/store.js';

/** The files and folders of the workspace that items are read from, relative to the workspace. */
export function trackerPaths(store: Store, { sources }: Pick<Config, 'sources'>): string[] {
  const { root } = store.workspace;
  const top = realpathSync(root);
  const paths = listSources(root, sources, storedSources(store))
    .filter(({ isCommand }) => !isCommand)
    .flatMap((source) => pathsOf(root, source))
    .map((path) => resolve(root, path))
    .filter((path) => existsSync(path))
    // A tracker may be a link to another file of the workspace. A link without its target gives nothing away.
    .map((path) => realpathSync(path))
    .filter((path) => liesWithin(top, path));
  return [...new Set(paths.map((path) => relative(top, path)))];
}

function pathsOf(root: string, source: Source): string[] {
  const { path } = source;
  // beads keeps other copies of its items beside the export.
  if (path.startsWith('.beads/')) return ['.beads'];
  const isInWorkspace = path !== '.' && !isAbsolute(path) && existsSync(resolve(root, path));
  return isInWorkspace && source.format !== 'todotxt' ? [path] : filesOf(root, source);
}
