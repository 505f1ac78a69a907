import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';

/** The one containment check: whether `path`, taken from `root` and with every link followed, stays inside it. */
export function isInside(root: string, path: string): boolean {
  let existing = resolve(root, path);
  while (!existsSync(existing)) existing = dirname(existing);
  const from = relative(realpathSync(root), realpathSync(existing));
  return from !== '..' && !from.startsWith(`..${sep}`) && !isAbsolute(from);
}

/** Writes a file so that a reader, even after a crash, finds all of it or none. */
export function writeWhole(path: string, data: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.${process.pid}.partial`;
  writeFileSync(partial, data, { flush: true, mode: 0o600 });
  renameSync(partial, path);
}
