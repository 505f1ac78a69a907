/**
 * A sandbox cannot protect a link. A job that may write the workspace's own folder can put its own `.steward` there,
 * which Steward must not take for the author's.
 */

import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isInside, writeAtomically } from '../paths.js';
import { isDead, ProcessIdentity, thisProcess } from '../process/identity.js';
import { untrackedOf } from './git.js';
import { stateFoldersIn } from './hidden.js';
import { isAbsent, isLinked } from './link.js';
import { type StatePaths, workingTreesAround } from './location.js';
import { filesUnder, makeReplacedFolder, moveFile, removeEmptyFolders } from './move.js';

/** Holds one file for each such job while it runs. */
const RUNNING_JOBS = 'jobs-that-write-here';

/** Runs a job, unless it would write a state folder. Throws afterwards if it put something in the link's place. */
export async function guardingState<Result>(
  paths: StatePaths,
  attempt: string,
  writes: readonly string[],
  run: () => Promise<Result>,
): Promise<Result> {
  if (writes.length === 0) return run();
  const gitFolders = workingTreesAround(paths.root).map(({ commonFolder }) => commonFolder);
  const stateFolders = stateFoldersIn(gitFolders).filter((folder) => existsSync(folder));
  const intoState = writes.find((path) => stateFolders.some((folder) => isInside(folder, path)));
  if (intoState) throw new Error(`${intoState} leads into ${basename(paths.stateLink)}, which this job may not write`);
  const isExposed =
    paths.state !== paths.stateLink && writes.some((path) => existsSync(path) && isInside(path, paths.root));
  if (!isExposed) return run();
  const marker = join(paths.state, RUNNING_JOBS, `${attempt}.json`);
  writeAtomically(marker, JSON.stringify(thisProcess()));
  const ran = run();
  await Promise.allSettled([ran]);
  const folder = setAsideUntracked(paths);
  rmSync(marker, { force: true });
  if (folder)
    throw new Error(`it wrote ${basename(paths.stateLink)}, which no job may write. That is now in ${folder}`);
  return ran;
}

/** Whether such a job is running. If its worker has died, this first does what the worker would have done. */
export function isLinkExposed(paths: StatePaths, warn: (text: string) => void): boolean {
  const folder = join(paths.state, RUNNING_JOBS);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const markers = names.map((name) => join(folder, name));
  if (markers.length === 0) return false;
  if (!markers.every((marker) => isDead(ProcessIdentity.parse(JSON.parse(readFileSync(marker, 'utf8')))))) return true;
  const movedTo = setAsideUntracked(paths);
  if (movedTo) warn(`A job may have written ${paths.stateLink}, so it was not used. It is now in ${movedTo}.`);
  for (const marker of markers) rmSync(marker, { force: true });
  return false;
}

/** Returns the folder that it moved files to, or null if there were none. */
function setAsideUntracked(paths: StatePaths): string | null {
  const { state, stateLink } = paths;
  if (isAbsent(stateLink) || isLinked(paths)) return null;
  const isFolder = lstatSync(stateLink).isDirectory();
  const untracked = untrackedOf(stateLink, isFolder ? filesUnder(stateLink) : ['']);
  if (untracked.length === 0) return null;
  const folder = makeReplacedFolder(state);
  for (const file of untracked) moveFile(join(stateLink, file), join(folder, basename(stateLink), file));
  if (isFolder) removeEmptyFolders(stateLink);
  return folder;
}
