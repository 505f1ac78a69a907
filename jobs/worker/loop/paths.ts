import { realpathSync, statSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import { isInside, liesWithin } from '../../../core/paths.js';
import { pathsLike } from '../../../core/records/citations.js';
import type { Checkout } from '../site.js';
import { Refused } from './tool.js';

/** Where a path that a model gave leads. Tools run outside the sandbox, so this is all that keeps them in the checkout,
 * and in what is `lent` to it for reading. */
export function locate({ top, cwd }: Checkout, path: string, lent: readonly string[] = []): string {
  const full = resolve(cwd, path);
  if (path.includes('\0') || !liesWithin(top, full) || ![top, ...lent].some((root) => isInside(root, full)))
    throw new Refused(`${path} leads out of the checkout`);
  return full;
}

/** The name by which receipts know a file, however it was reached. */
export function nameOf({ top, cwd }: Checkout, full: string): string {
  return (isInside(top, full) ? relative(realpathSync(cwd), realpathSync(full)) : relative(cwd, full)) || '.';
}

/** The checkout's file of this name, if it has one. */
export function fileAt(checkout: Checkout, path: string): string | null {
  try {
    const full = locate(checkout, path);
    return statSync(full).isFile() ? full : null;
  } catch {
    return null;
  }
}

/** The files that a text cites: those that exist, and those that it makes up and gives a line of. */
export function citedPaths(checkout: Checkout, text: string): string[] {
  const cited = pathsLike(text).flatMap(({ path, withLine }) => {
    // A bare word that happens to be a file's name, as "test" may be, cites nothing.
    const file = withLine || /[./]/.test(path) ? fileAt(checkout, path) : null;
    if (file) return nameOf(checkout, file);
    return withLine && /\.\p{L}\w*$/u.test(path) && !/\.(com|org|net|io|dev|local)$/.test(path)
      ? posix.normalize(path)
      : [];
  });
  return [...new Set(cited)];
}
