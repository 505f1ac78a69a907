/** Work may have put a link anywhere in a checkout, and this code is outside the sandbox. So no link is followed. */

import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, type Stats } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { isInside } from '../../../core/paths.js';

/** What a checkout has at `path`. Undefined if it has nothing there, or the way there leads out of it. */
export function entryAt(top: string, path: string): Stats | undefined {
  try {
    return isInside(top, dirname(path)) ? lstatSync(join(top, path)) : undefined;
  } catch {
    return undefined;
  }
}

export function isFree(top: string, path: string): boolean {
  return isInside(top, dirname(path)) && !entryAt(top, path);
}

/** Removes what is at `path`, and returns its full path, with its folder made. */
export function clearPlace(top: string, path: string): string {
  if (!isInside(top, dirname(path))) throw new Error(`the folder of ${path} has become a link out of the checkout`);
  mkdirSync(dirname(join(top, path)), { recursive: true });
  rmSync(join(top, path), { recursive: true, force: true });
  return join(top, path);
}

/** Makes each path in `to` what it is in `from`. A path that `from` lacks is removed, with the folders that it empties. */
export function moveEntries(paths: readonly string[], from: string, to: string): void {
  for (const path of paths) {
    const place = clearPlace(to, path);
    if (entryAt(from, path)) renameSync(join(from, path), place);
    else
      for (let folder = dirname(place); folder !== to && readdirSync(folder).length === 0; folder = dirname(folder))
        rmdirSync(folder);
  }
}

const SEARCH = { dot: true, followSymbolicLinks: false, expandDirectories: false, deep: 6 };
const NOT_SEARCHED = ['**/.git/**', '**/node_modules/*/**', '**/site-packages/**'];

/** The Python virtual environments in a folder, relative to it. */
export function virtualEnvironmentsIn(cwd: string): string[] {
  return globSync('*/**/pyvenv.cfg', { ...SEARCH, cwd, ignore: NOT_SEARCHED }).map(dirname);
}

/** The folders of Node's packages and Python's, relative to `top`. */
export function installedPackagesIn(top: string): string[] {
  const modules = globSync('**/node_modules', { ...SEARCH, cwd: top, ignore: NOT_SEARCHED, onlyDirectories: true });
  return [...modules.map((path) => relative(top, join(top, path))), ...virtualEnvironmentsIn(top)];
}
