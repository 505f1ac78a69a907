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
    while (nearest !== '.' && !showsReads(top, nearest)) nearest = dirname(nearest);
    return { path, places: entryAt(top, path) ? [path, nearest] : [nearest] };
  });
  for (const place of new Set(watched.flatMap(({ places }) => places))) clearAccessTime(join(top, place));
  const changeTimes = new Map(paths.map((path) => [path, entryAt(top, path)?.ctimeMs]));
  return () =>
    watched
      .filter(
        ({ path, places }) =>
          places.some((place) => wasRead(top, place)) || entryAt(top, path)?.ctimeMs !== changeTimes.get(path),
      )
      .map(({ path }) => path);
}

/** A file that is empty can be copied without being read, so its folder is watched too. */
function showsReads(top: string, path: string): boolean {
  const entry = entryAt(top, path);
  return entry !== undefined && !(entry.isFile() && entry.size === 0);
}

/** Most systems note a read only while the access time is older than the last write. */
export function clearAccessTime(path: string): void {
  lutimesSync(path, 0, lstatSync(path).mtime);
}

function wasRead(top: string, path: string): boolean {
  return (path === '.' ? lstatSync(top) : entryAt(top, path))?.atimeMs !== 0;
}

export function keepsAccessTimes(parent: string): boolean {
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
