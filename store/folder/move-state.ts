/** Moves a `.steward` folder into the state folder in the git folder. Call it under the lock. */

import { chmodSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { StewardError } from '../../core/errors.js';
import { writeAtomically } from '../../core/paths.js';
import { trackedUnder, untrackedOf } from '../../core/state/git.js';
import { isAbsent, linkState } from '../../core/state/link.js';
import {
  filesUnder,
  isSameFile,
  makeLinkAbsolute,
  makeReplacedFolder,
  moveFile,
  removeEmptyFolders,
  setAside,
  tryRename,
} from '../../core/state/move.js';
import type { Workspace } from '../../core/workspace.js';
import { withStoreClosed } from './locks.js';

const STORE_FILES = ['steward.db-wal', 'steward.db-shm', 'steward.db'];

/** Files that git tracks stay where they are, because anyone could have committed them. */
export function moveState(workspace: Workspace, warn: (text: string) => void): void {
  const { state, stateLink, database } = workspace;
  const files = untrackedOf(stateLink, filesUnder(stateLink));
  const tracked = trackedUnder(stateLink);
  if (tracked.size > 0 && files.length === 0) return;
  const store = join(stateLink, basename(database));
  const hasStore = files.includes(basename(database));
  if (hasStore && STORE_FILES.some((file) => tracked.has(file))) {
    throw new StewardError('refused', `Git tracks a part of ${store}. Check out a branch that does not commit it.`);
  }
  if (hasStore && existsSync(database) && !isCopyOf(store, database)) throw twoRecords(workspace);
  for (const file of files) if (dirname(file) === '.') makeLinkAbsolute(stateLink, join(stateLink, file));

  // One rename is safe even while an earlier Steward has the store open: it follows the link from then on.
  chmodSync(stateLink, 0o700);
  const isRenamed = tracked.size === 0 && isAbsent(state) && tryRename(stateLink, state);
  if (isRenamed) linkState(workspace);
  else {
    const others = files.filter((file) => !STORE_FILES.includes(file));
    if (hasStore && !existsSync(database)) {
      withStoreClosed(store, () => {
        mergeFiles(workspace, others, 'incoming', warn);
        // The log of a store that was deleted must not be applied to this one.
        setAside(state, [`${database}-wal`, `${database}-shm`]);
        moveFile(store, database);
      });
    } else mergeFiles(workspace, others, 'existing', warn);
    const leftovers = hasStore ? STORE_FILES : STORE_FILES.filter((file) => files.includes(file));
    for (const file of leftovers) rmSync(join(stateLink, file), { force: true });
    removeEmptyFolders(stateLink);
  }
  if (hasStore) warn(`Steward’s record is now in ${state}, where git clean and git stash leave it alone.`);
}

export function twoRecords({ state, stateLink }: Workspace): StewardError {
  return new StewardError(
    'refused',
    `This workspace has two records, one in ${stateLink} and one in ${state}. Neither was changed. ` +
      'Move the folder that you do not want out of the repository, and Steward will use the other.',
  );
}

/** An interrupted move between file systems leaves such a copy, and so does a tool that follows links. */
function isCopyOf(store: string, database: string): boolean {
  const logBytes = statSync(`${store}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  return isSameFile(store, database) && (logBytes === 0 || isSameFile(`${store}-wal`, `${database}-wal`));
}

/** Of two files with one name, the file of the side that has the store is used, and the other is set aside. */
function mergeFiles(
  { state, stateLink, env }: Workspace,
  files: readonly string[],
  preferred: 'incoming' | 'existing',
  warn: (text: string) => void,
): void {
  let replaced: string | null = null;
  for (const file of files) {
    const from = join(stateLink, file);
    const to = join(state, file);
    if (isAbsent(from)) continue;
    if (isAbsent(to)) moveFile(from, to);
    else if (isSameFile(from, to)) rmSync(from);
    else if (to === env) appendVariables(from, to);
    else {
      replaced ??= makeReplacedFolder(state);
      moveFile(preferred === 'incoming' ? to : from, join(replaced, file));
      if (preferred === 'incoming') moveFile(from, to);
    }
  }
  if (replaced) warn(`Some files were in both ${stateLink} and ${state}. The ones not used are in ${replaced}.`);
}

/** The last line for a name is the one that counts, so new values win and the other variables are kept. */
function appendVariables(from: string, to: string): void {
  const existing = readFileSync(to, 'utf8');
  const added = readFileSync(from, 'utf8');
  if (!existing.endsWith(`\n${added}`)) writeAtomically(to, `${existing.trimEnd()}\n${added}`);
  rmSync(from);
}
