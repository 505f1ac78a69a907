/** Where a workspace's state is kept. In a repository it is in the git folder, which no clean or stash touches. */

import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { sha256 } from '../text/text.js';

/** The folder, in a git folder, that holds the state of all the repository's workspaces. */
export const ALL_STATE = 'steward';

export interface StatePaths {
  root: string;
  /** The state folder. */
  state: string;
  /** `.steward` in the workspace: a link to `state`, or `state` itself where there is no git. */
  stateLink: string;
}

export interface WorkingTree {
  top: string;
  gitFolder: string;
  /** The git folder that linked worktrees share. Otherwise it is `gitFolder`. */
  commonFolder: string;
}

/** Null if no git folder can hold the state. Git is not run, because every command needs this at its start. */
export function stateInGitFolder(root: string): string | null {
  const trees = workingTreesAround(root).filter(({ commonFolder }) => isAuthors(commonFolder, root));
  // The outermost comes first, so that `git init` in a subfolder's workspace does not hide its record.
  const existing = trees.map((tree) => stateFolderIn(tree, root)).findLast((state) => existsSync(state));
  const [nearest] = trees;
  return existing ?? (nearest && isWritable(nearest.commonFolder) ? stateFolderIn(nearest, root) : null);
}

/** The working trees that contain `folder`, nearest first. */
export function workingTreesAround(folder: string): WorkingTree[] {
  const tree = workingTreeAt(folder);
  const isLast = dirname(folder) === folder || (!tree && isGitFolder(folder));
  return [...(tree ? [tree] : []), ...(isLast ? [] : workingTreesAround(dirname(folder)))];
}

export function workingTreeAt(top: string): WorkingTree | null {
  const gitFolder = gitFolderOf(top);
  if (gitFolder === null) return null;
  // The `commondir` file is not read, because a job that writes history can change it.
  const outer = dirname(dirname(gitFolder));
  const commonFolder = basename(dirname(gitFolder)) === 'worktrees' && isGitFolder(outer) ? outer : gitFolder;
  return isGitFolder(commonFolder) ? { top, gitFolder, commonFolder } : null;
}

export function isGitFolder(folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name)));
}

function gitFolderOf(top: string): string | null {
  const dotGit = join(top, '.git');
  if (!existsSync(dotGit)) return null;
  const named = statSync(dotGit).isFile() ? /^gitdir: (.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1] : '.git';
  return named && existsSync(resolve(top, named)) ? realpathSync(resolve(top, named)) : null;
}

function stateFolderIn(tree: WorkingTree, root: string): string {
  const path = relative(tree.top, root).replace(/[%/]/g, encodeURIComponent);
  const name = path === '' ? 'workspace' : `workspace-${path}`;
  // A worktree's own git folder is not used, because `git gc` deletes it if the worktree has moved.
  const worktree = tree.gitFolder === tree.commonFolder ? [] : ['worktrees', worktreeName(tree)];
  return join(tree.commonFolder, ALL_STATE, ...worktree, name);
}

/** The workspace that a state folder is named after, relative to the top of its working tree. */
export function workspacePathOf(state: string): string {
  return basename(state)
    .replace(/^workspace-?/, '')
    .replace(/%25|%2F/g, decodeURIComponent);
}

/** Whether a path has the form of a state folder in a git folder. */
export function isNamedLikeState(path: string): boolean {
  return /\/steward\/(worktrees\/[^/]+\/)?workspace(-[^/]+)?$/.test(path);
}

/** A copy of a linked worktree names the same git folder as the original, and must not share its record. */
function worktreeName({ top, gitFolder }: WorkingTree): string {
  const pointer = join(gitFolder, 'gitdir');
  const original = existsSync(pointer) ? resolve(gitFolder, readFileSync(pointer, 'utf8').trim()) : null;
  const isCopy = original !== null && existsSync(original) && realpathSync(dirname(original)) !== realpathSync(top);
  return isCopy ? `${basename(gitFolder)}-copy-${sha256(top).slice(0, 8)}` : basename(gitFolder);
}

/** Another user could put a `.git` in a shared folder above the workspace, to read the state or to supply one. */
function isAuthors(gitFolder: string, root: string): boolean {
  const owner = statSync(gitFolder).uid;
  return owner === process.getuid?.() || owner === statSync(root, { throwIfNoEntry: false })?.uid;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
