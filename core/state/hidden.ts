/** Finds the state of any workspace, so that commands and copies can be kept from it. */

import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { STATE_FOLDER } from '../workspace.js';
import { ALL_STATE, isGitFolder } from './location.js';

/**
 * The state folders directly in each of `paths`, and in its git folder. That covers the workspaces in the repository's
 * subfolders, worktrees and submodules.
 */
export function stateFoldersIn(paths: readonly string[]): string[] {
  const gitFolders = [...new Set(paths.flatMap((path) => [path, join(path, '.git')]))].filter(isGitFolder);
  const notMoved = paths.flatMap((path) => (isFolder(join(path, STATE_FOLDER)) ? join(path, STATE_FOLDER) : []));
  return [...notMoved, ...gitFolders.flatMap(withSubmodules).map((folder) => join(folder, ALL_STATE))];
}

function withSubmodules(gitFolder: string): string[] {
  const owners = [gitFolder, ...foldersIn(join(gitFolder, 'worktrees'))];
  return [gitFolder, ...owners.flatMap((owner) => gitFoldersUnder(join(owner, 'modules')))];
}

/** A submodule's name may have slashes in it. */
function gitFoldersUnder(folder: string): string[] {
  return foldersIn(folder).flatMap((inner) => (isGitFolder(inner) ? withSubmodules(inner) : gitFoldersUnder(inner)));
}

function foldersIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  const entries = readdirSync(folder, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

function isFolder(path: string): boolean {
  return existsSync(path) && lstatSync(path).isDirectory();
}

/** Whether `path` holds the state of some workspace. */
export function isStateFolder(path: string): boolean {
  const name = basename(path);
  return name === STATE_FOLDER || (name === ALL_STATE && isGitFolder(dirname(path)));
}

/** Whether `path` exists and, with its links followed, is inside a state folder under `root`. */
export function isInState(root: string, path: string): boolean {
  if (!existsSync(path)) return false;
  const top = realpathSync(root);
  const names = relative(top, realpathSync(path)).split(sep);
  return names.some((_, depth) => isStateFolder(join(top, ...names.slice(0, depth + 1))));
}
