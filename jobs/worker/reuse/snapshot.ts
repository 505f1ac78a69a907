/** What a set-up left in its checkout and its home folder. Files are always copied, so no two checkouts share one. */

import { lutimesSync, mkdirSync, renameSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { runProcess } from '../../../core/process/run.js';
import { succeeded } from '../../../core/records/receipt.js';
import { removeFolder } from '../../../core/scratch.js';
import { HOUR } from '../../../core/time/duration.js';
import { clearPlace, entryAt } from '../setup/files.js';
import type { Places } from './places.js';
import type { SetupUse } from './watch-setup.js';

/** Where the file system can, the copy shares its blocks with the original until one of them is written. */
const CLONE_FLAG = process.platform === 'darwin' ? '-c' : '--reflink=auto';

export async function copyFolder(from: string, to: string, signal: AbortSignal): Promise<void> {
  const argv = ['/bin/cp', '-RPp', CLONE_FLAG, from, to];
  const { ending, stderr } = await runProcess({ argv, cwd: '/', env: {}, timeoutMs: HOUR, signal });
  if (!succeeded(ending)) throw new Error(`${from} could not be copied: ${stderr}`);
}

/** Fills `folder` with `top`, which has only what the set-up wrote, and `home`. */
export async function takeSnapshot(
  folder: string,
  { top, home }: Places,
  { written }: SetupUse,
  signal: AbortSignal,
): Promise<void> {
  mkdirSync(join(folder, 'top'));
  for (const path of written) {
    const entry = entryAt(top, path);
    if (!entry) continue;
    const copy = join(folder, 'top', path);
    mkdirSync(dirname(copy), { recursive: true });
    if (entry.isDirectory()) await copyFolder(join(top, path), copy, signal);
    else await cp(join(top, path), copy, { verbatimSymlinks: true, preserveTimestamps: true });
  }
  await copyFolder(home, join(folder, 'home'), signal);
}

/** Moves a copy of a snapshot into a checkout. */
export async function putInPlace(copy: string, { top, home }: Places, { written, read }: SetupUse): Promise<void> {
  for (const path of written) {
    const place = clearPlace(top, path);
    if (entryAt(join(copy, 'top'), path)) renameSync(join(copy, 'top', path), place);
  }
  await removeFolder(home);
  renameSync(join(copy, 'home'), home);
  // Otherwise make would find each of these newer than what was built from it, and build that again with no network.
  for (const [path, modifiedAt] of read)
    if (entryAt(top, path)) lutimesSync(join(top, path), modifiedAt / 1000, modifiedAt / 1000);
}
