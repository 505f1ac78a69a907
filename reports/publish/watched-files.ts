import { statSync } from 'node:fs';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { fullPath, liesWithin } from '../../core/paths.js';
import type { Workspace } from '../../core/workspace.js';

/**
 * The full paths of the files that an entry of `watch.reports` names, or null if it names nothing. Symbolic links in a
 * folder are not followed. Otherwise anyone who can write there could get any of the author's files published.
 */
export function watchedFiles({ root, state }: Workspace, entry: string): string[] | null {
  const full = fullPath(root, entry);
  const stats = statSync(full, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return [full];
  if (!stats && !isDynamicPattern(entry)) return null;
  let pattern = entry.startsWith('~') ? full : entry;
  if (stats) pattern = '**';
  const files = globSync(pattern, {
    cwd: stats ? full : root,
    absolute: true,
    caseSensitiveMatch: false,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**'],
  });
  return files.filter((file) => /\.(md|markdown|txt)$/i.test(file) && !liesWithin(state, file)).sort();
}

/**
 * Chooses which files to read when Steward polls every minute. File times are used only for that, never to date a
 * report.
 */
export class FileWatch {
  private lastStamps = new Map<string, string>();
  private readonly returnedStamps = new Map<string, string>();

  /**
   * The files that are unchanged since the last call, and so are no longer being written. Each version is returned
   * once.
   */
  settled(files: readonly string[]): string[] {
    const before = this.lastStamps;
    this.lastStamps = new Map(
      files.map((file) => {
        const stats = statSync(file, { throwIfNoEntry: false });
        return [file, `${stats?.size} ${stats?.ctimeMs}`];
      }),
    );
    const fresh = [...this.lastStamps].filter(
      ([file, stamp]) => before.get(file) === stamp && this.returnedStamps.get(file) !== stamp,
    );
    for (const [file, stamp] of fresh) this.returnedStamps.set(file, stamp);
    return fresh.map(([file]) => file);
  }
}
