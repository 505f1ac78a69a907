/** Everything besides its files that can change what a command does in a checkout. */

import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { isAbsolute, join, relative } from 'node:path';
import { environment } from '../../../core/environment.js';
import { fullPath } from '../../../core/paths.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { toolchainVariables } from '../../../core/sandbox/toolchains.js';
import { sha256 } from '../../../core/text/text.js';
import type { Checkout } from '../checkout-factory.js';
import type { WorkerFolders } from '../folders.js';
import { withPackageFolders } from '../lent/node-packages.js';
import { REGISTRY_VARIABLES, variablesMatching } from '../registries.js';
import type { Shell } from '../shell.js';

/** With more lent files than this, looking at each would cost more than is saved. */
const MOST_LENT_FILES = 300_000;

/** Where an attempt runs. */
export interface AttemptPlace {
  folders: WorkerFolders;
  shell: Shell;
}

export function keyOf(...parts: unknown[]): string {
  return sha256(JSON.stringify(parts));
}

/** Null if the lent folders cannot be told from a changed copy of them. */
export async function conditionsKey(
  order: CommissionOrder,
  { top, cwd, missingSubmodules }: Checkout,
  { folders: { source }, shell }: AttemptPlace,
): Promise<string | null> {
  const { terms, link, access, setup, blind = false, cleaned = [] } = order;
  const lent = await lentState(withPackageFolders(link, source).map((path) => fullPath(source, path)));
  if (lent === null) return null;
  const names = ['LANG', 'LC_ALL', 'TZ', ...(access?.env ?? [])];
  return keyOf(
    [source, relative(top, cwd), missingSubmodules, blind, cleaned, gitFiles(top, ['info/attributes', 'info/exclude'])],
    [setup, link, lent],
    [shell.sandbox?.name, order.sandbox, access, terms.effects.toSorted(), terms.timeoutMs],
    [names.map((name) => environment()[name]), variablesMatching(REGISTRY_VARIABLES), toolchainVariables()],
    programFolderTimes(),
  );
}

/** What `git log` and `git describe` would show in a checkout where nothing has run yet. */
export function historyKey({ top, commit }: Checkout): string {
  return keyOf(commit, gitFiles(top, ['packed-refs', 'shallow']));
}

function gitFiles(top: string, names: readonly string[]): (string | null)[] {
  return names
    .map((name) => join(top, '.git', name))
    .map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : null));
}

/** Installing or upgrading a program changes the time of its folder. */
function programFolderTimes(): number[] {
  const folders = (environment().PATH ?? '').split(':').filter((folder) => isAbsolute(folder) && existsSync(folder));
  return folders.map((folder) => statSync(folder).mtimeMs);
}

/** No program can set a file's change time, so it shows every edit. */
async function lentState(paths: readonly string[]): Promise<string | null> {
  const hash = createHash('sha256');
  try {
    const queue = paths.filter((path) => existsSync(path)).map((path) => realpathSync(path));
    for (const path of queue) {
      const stats = lstatSync(path);
      hash.update(`${path}\0${stats.ino} ${stats.size} ${stats.ctimeMs}\0`);
      if (stats.isDirectory()) for (const name of (await readdir(path)).sort()) queue.push(join(path, name));
      if (queue.length > MOST_LENT_FILES) return null;
    }
    return hash.digest('hex');
  } catch {
    return null;
  }
}
