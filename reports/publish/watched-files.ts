import { statSync } from 'node:fs';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { fullPath, liesWithin } from '../../core/paths.js';
import type { Workspace } from '../../core/workspace.js';

/**
 * The files that an entry of `watch.reports` names, by full path, or null if it names nothing. Links within a folder
 * are not followed: whoever may write there could otherwise have any file of the author's published.
 */
export function watchedFiles({ root, state }: Workspace, entry: string): string[] | null {
  const full = fullPath(root, entry);
  const stats = statSync(full, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return [full];
  if (!stats && !isDynamicPattern(entry)) return null;
  const files = globSync(stats ? '**' : entry.startsWith('~') ? full : entry, {
    cwd: stats ? full : root,
    absolute: true,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**'],
  });
  return files.filter((file) => /\.(md|markdown|txt)$/i.test(file) && !liesWithin(state, file)).sort();
}

/** Tells which files are worth reading, for a Steward that looks every minute. These times date nothing. */
export class FileWatch {
  private seen = new Map<string, string>();
  private readonly taken = new Map<string, string>();

  /** Those that are as they were at the last look, and so are no longer being written, and that it has not given before. */
  settled(files: readonly string[]): string[] {
    const before = this.seen;
    this.seen = new Map(
      files.map((file) => {
        const stats = statSync(file, { throwIfNoEntry: false });
        return [file, `${stats?.size} ${stats?.ctimeMs}`];
      }),
    );
    const fresh = [...this.seen].filter(
      ([file, stamp]) => before.get(file) === stamp && this.taken.get(file) !== stamp,
    );
    for (const [file, stamp] of fresh) this.taken.set(file, stamp);
    return fresh.map(([file]) => file);
  }
}
