/**
 * Lets a job replace a file of its `writes` that lies directly in ~ or /tmp, as gzip and mv do. A mounted file cannot be
 * replaced, and the other way to allow it is to open the whole folder to the job.
 */

import { linkSync, lstatSync, rmSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { moveFile } from './left-files/keep.js';
import type { ScratchFolder } from './scratch-folders.js';

export interface LooseFiles {
  /** The files that the job finds in its own /tmp, and that must not be mounted. */
  lent: string[];
  /** Moves each file that the job has replaced to its real place. */
  putBack(): Promise<void>;
}

function statsOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** `missing` are the files that exist only as placeholders. The job does not see those, since zip refuses an empty file. */
export function lendLooseFiles(
  folders: readonly ScratchFolder[],
  writes: readonly string[],
  missing: readonly string[],
): LooseFiles {
  const files = folders.flatMap((folder) =>
    writes.flatMap((real) => {
      const stats = statsOf(real);
      if (dirname(real) !== folder.real || !stats?.isFile()) return [];
      const copy = join(folder.path, basename(real));
      // In a folder that is not mounted, the job has a symbolic link to the file already.
      const isReached = !folder.isMounted || missing.includes(real) || tryToLink(real, copy);
      return isReached ? { folder, real, copy, inode: stats.ino, isLinked: statsOf(copy)?.isFile() } : [];
    }),
  );
  return {
    lent: files.filter(({ folder }) => folder.isMounted).map(({ real }) => real),
    async putBack() {
      for (const { folder, real, copy, inode, isLinked } of files) {
        // The job could have replaced the folder with a link to one that it may not read.
        if (!statsOf(folder.path)?.isDirectory()) continue;
        const stats = statsOf(copy);
        if (isLinked && !stats) rmSync(real, { force: true });
        else if (isLinked && stats?.ino === inode) rmSync(copy);
        // A file that cannot be moved stays where it is, and is then reported as left behind.
        else if (stats?.isFile()) await moveFile(copy, real).catch(() => {});
      }
    },
  };
}

/** A hard link cannot reach another disk. The file is then mounted, and can only be written in place. */
function tryToLink(real: string, link: string): boolean {
  try {
    linkSync(real, link);
    return true;
  } catch {
    return false;
  }
}
