import { chmod, lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type ScratchFolder, TMPDIR_NAME } from '../scratch-folders.js';
import { isToolFile } from './tool-files.js';

export interface LeftFile {
  folder: ScratchFolder;
  /** Relative to the folder. */
  path: string;
  bytes: number;
  changedAt: number;
}

/** The file's path as the command would write it. */
export function nameOf({ folder, path }: LeftFile): string {
  return `${folder.name}/${path}`;
}

/**
 * The files in a scratch folder that hold something, apart from those of tools. No link is followed: a command could
 * point one at files that it may not read.
 */
export async function findFiles(folder: ScratchFolder): Promise<LeftFile[]> {
  const files: LeftFile[] = [];
  const paths = [''];
  for (const path of paths) {
    const fullPath = join(folder.path, path);
    const stats = await lstat(fullPath).catch(() => null);
    // A name that is not UTF-8 cannot be looked up, but it must still be reported.
    if (!stats && path !== '') files.push({ folder, path, bytes: 0, changedAt: 0 });
    if (!stats || path === TMPDIR_NAME || (path !== '' && isToolFile(folder, path, stats))) continue;
    if (stats.isFile() && stats.size > 0) files.push({ folder, path, bytes: stats.size, changedAt: stats.ctimeMs });
    if (!stats.isDirectory()) continue;
    // A folder that the command has closed could be neither listed nor emptied.
    if ((stats.mode & 0o700) !== 0o700) await chmod(fullPath, stats.mode | 0o700);
    const names = await readdir(fullPath);
    // By a convention that backup programs follow, this file marks a cache.
    if (path !== '' && names.includes('CACHEDIR.TAG')) continue;
    for (const name of names.sort()) paths.push(join(path, name));
  }
  return files;
}
