import { lstatSync, type Stats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { clearAccessTime, keepsAccessTimes } from '../setup/watch-files.js';

/** What a set-up did in its checkout. Paths are relative to the top. */
export const SetupUse = z.object({
  /** What it added, changed or removed. A new folder is listed once. */
  written: z.array(z.string()),
  /** The files that it read and left as they were, each with its modification time. */
  read: z.array(z.tuple([z.string(), z.number()])),
  listed: z.array(z.string()),
  /** False on a file system that keeps no access times. `read` and `listed` are then empty. */
  showsReads: z.boolean(),
});
export type SetupUse = z.infer<typeof SetupUse>;

/** Returns a function that says what has been done in `top` since. No link is followed. */
export async function watchSetup(top: string): Promise<() => Promise<SetupUse>> {
  const showsReads = keepsAccessTimes(dirname(top));
  const before = new Map<string, Stats>();
  await walk(top, (path) => {
    before.set(path, lstatSync(join(top, path)));
    return true;
  });
  // Clearing an access time sets the change time. Git's objects may be hard links, and are never changed in place.
  for (const path of before.keys()) {
    if (!showsReads || path.startsWith('.git/objects/')) continue;
    clearAccessTime(join(top, path));
    before.set(path, lstatSync(join(top, path)));
  }

  return async () => {
    const use: SetupUse = { written: [], read: [], listed: [], showsReads };
    const seen = new Set<string>();
    const folders = new Set<string>();
    const listed = new Set<string>();
    await walk(top, (path, now) => {
      const then = before.get(path);
      seen.add(path);
      if (!then || !isUnchanged(then, now)) {
        use.written.push(path);
        return false;
      }
      const wasRead = showsReads && then.atimeMs === 0 && now.atimeMs !== 0;
      // An empty file can be copied without being read.
      const mayBeCopied = now.isFile() && now.size === 0 && listed.has(posix.dirname(path));
      if (now.isDirectory()) folders.add(path);
      if (now.isDirectory() && wasRead) listed.add(path);
      else if (wasRead || mayBeCopied) use.read.push([path, now.mtimeMs]);
      return true;
    });
    const removed = [...before.keys()].filter((path) => !seen.has(path) && folders.has(posix.dirname(path)));
    return { ...use, written: [...use.written, ...removed], listed: [...listed] };
  };
}

function isUnchanged(then: Stats, now: Stats): boolean {
  if (then.isDirectory()) return now.isDirectory();
  return (['ino', 'mode', 'size', 'mtimeMs', 'ctimeMs'] as const).every((field) => then[field] === now[field]);
}

/** Visits `top` as `.`, and each folder before it is listed. A folder is entered if `visit` returns true. */
export async function walk(
  top: string,
  visit: (path: string, stats: Stats) => boolean | Promise<boolean>,
): Promise<void> {
  const queue = ['.'];
  for (const path of queue) {
    const stats = lstatSync(join(top, path));
    if (!(await visit(path, stats)) || !stats.isDirectory()) continue;
    for (const name of await readdir(join(top, path))) queue.push(posix.join(path, name));
  }
}
