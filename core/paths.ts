import { chmodSync, existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** The one containment check: whether `path`, taken from `root` and with every link followed, stays inside it. */
export function isInside(root: string, path: string): boolean {
  let existing = resolve(root, path);
  while (!isThere(existing)) existing = dirname(existing);
  // A link that leads nowhere yet could lead anywhere, once something is written through it.
  return existsSync(existing) && liesWithin(realpathSync(root), realpathSync(existing));
}

function isThere(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

/** For two absolute paths whose links have been followed already. A path lies within itself. */
export function liesWithin(folder: string, path: string): boolean {
  const from = relative(folder, path);
  return from !== '..' && !from.startsWith(`..${sep}`) && !isAbsolute(from);
}

/** A path from the configuration, in full. It is taken from `root`, unless it is absolute or begins with `~/`. */
export function fullPath(root: string, path: string): string {
  return resolve(root, path.replace(/^~(?=\/|$)/, homedir));
}

/** Writes a file so that a reader, even after a crash, finds all of it or none. */
export function writeWhole(path: string, data: string | Uint8Array, mode = 0o600): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  try {
    writeFileSync(partial, data, { flush: true, mode: 0o600 });
    chmodSync(partial, mode);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** The nearest folder, from `start` upward, that holds one of these names. */
export function nearestHolding(start: string, names: readonly string[]): string | null {
  if (names.some((name) => existsSync(join(start, name)))) return start;
  return dirname(start) === start ? null : nearestHolding(dirname(start), names);
}
