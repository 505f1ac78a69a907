import { lstatSync, lutimesSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { entryAt } from './files.js';

/**
 * Returns a function that says which of `paths` have been read or written since. A missing file counts as read once its
 * folder is listed. Reads show in the access times, so on a file system that keeps none every path counts.
 */
export function watchFiles(top: string, paths: readonly string[]): () => string[] {
  if (!keepsAccessTimes(dirname(top))) return () => [...paths];
  const watched = paths.map((path) => {
    let nearest = path;
    while (nearest !== '.' && !entryAt(top, nearest)) nearest = dirname(nearest);
    return { path, nearest };
  });
  for (const nearest of new Set(watched.map((entry) => entry.nearest))) clearAccessTime(join(top, nearest));
  const changeTimes = new Map(paths.map((path) => [path, entryAt(top, path)?.ctimeMs]));
  return () =>
    watched
      .filter(({ path, nearest }) => wasRead(top, nearest) || entryAt(top, path)?.ctimeMs !== changeTimes.get(path))
      .map(({ path }) => path);
}

/** Most systems note a read only while the access time is older than the last write. */
function clearAccessTime(path: string): void {
  lutimesSync(path, 0, lstatSync(path).mtime);
}

function wasRead(top: string, path: string): boolean {
  return (path === '.' ? lstatSync(top) : entryAt(top, path))?.atimeMs !== 0;
}

function keepsAccessTimes(parent: string): boolean {
  const folder = mkdtempSync(join(parent, 'access-times-'));
  const file = join(folder, 'file');
  writeFileSync(file, 'text');
  for (const path of [file, folder]) clearAccessTime(path);
  readFileSync(file);
  readdirSync(folder);
  const isKept = wasRead(folder, 'file') && wasRead(folder, '.');
  rmSync(folder, { recursive: true });
  return isKept;
}
