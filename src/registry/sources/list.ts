import { globSync } from 'tinyglobby';
import type { Config } from '../../core/config/schema.js';
import type { Source } from '../../core/records/item.js';
import { formatOf, sourcePath } from './read.js';

/** The trackers that are read with no configuration, where they are found. */
export function defaultSources(root: string): Source[] {
  const first = (...patterns: string[]): string[] =>
    patterns.flatMap((pattern) => globSync(pattern, { cwd: root, caseSensitiveMatch: false }).sort()).slice(0, 1);
  return [
    ...first('TODO.md').map((path): Source => ({ path, format: 'markdown', origin: 'default' })),
    ...first('.beads/issues.jsonl', '.beads/beads.jsonl', 'beads.jsonl').map(
      (path): Source => ({ path, format: 'beads', origin: 'default' }),
    ),
  ];
}

/**
 * Everything that a sweep reads: the configured sources, or else the default ones, and whatever was imported.
 * A default source stays on the list once it has been read, so that its disappearance is noticed.
 */
export function listSources(root: string, configured: Config['sources'], known: readonly Source[]): Source[] {
  const listed = configured?.map(({ path, format }): Source => {
    return { path: sourcePath(root, path), format: format ?? formatOf(root, path) ?? 'markdown', origin: 'config' };
  });
  const remembered = known.filter(({ origin }) => origin === 'import' || (origin === 'default' && !listed));
  const all = [...(listed ? [] : defaultSources(root)), ...remembered, ...(listed ?? [])];
  return [...new Map(all.map((source) => [source.path, source])).values()];
}
