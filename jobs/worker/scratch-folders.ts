import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { liesWithin } from '../../core/paths.js';

/** A folder that a command gets in place of a real one, and that is thrown away with the attempt. */
export interface ScratchFolder {
  /** What the command calls it, such as `~`. */
  name: string;
  /** The real folder that it replaces. */
  real: string;
  path: string;
  /** True if the sandbox shows it at the real folder's path. Otherwise the command finds it through a variable. */
  isMounted: boolean;
}

/** The name of $TMPDIR in a command's home folder. */
export const TMPDIR_NAME = '.steward-tmp';

const TEMPORARY_FOLDERS = ['/tmp', '/var/tmp', '/dev/shm'];

/** The folders that $HOME and $TMPDIR name. */
export function foldersInHome(home: string): Record<'HOME' | 'TMPDIR', ScratchFolder> {
  return {
    HOME: { name: '~', real: homedir(), path: home, isMounted: false },
    TMPDIR: { name: '$TMPDIR', real: '/tmp', path: join(home, TMPDIR_NAME), isMounted: false },
  };
}

/** Makes a folder under `parent` for each of the system's temporary folders. */
export function makeMountedFolders(parent: string): ScratchFolder[] {
  return TEMPORARY_FOLDERS.map((real) => {
    const path = join(parent, real.replaceAll('/', '-'));
    mkdirSync(path, { recursive: true });
    return { name: real, real, path, isMounted: true };
  });
}

/** Makes the folder, with a link to each of `paths` that is in the real one, so that `~/backups` reaches the real backups. */
export function makeWithLinks({ real, path: folder }: ScratchFolder, paths: readonly string[]): void {
  mkdirSync(folder);
  const inside = paths.filter((path) => liesWithin(real, path));
  const outermost = inside.filter((path) => !inside.some((outer) => outer !== path && liesWithin(outer, path)));
  const linked = outermost.includes(real) ? readdirSync(real).map((name) => join(real, name)) : outermost;
  for (const path of new Set(linked)) {
    const link = join(folder, relative(real, path));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link);
  }
}
