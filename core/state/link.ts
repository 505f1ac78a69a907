/** The `.steward` link, through which the author reaches a state folder that is in the git folder. */

import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { codeOf } from '../errors.js';
import { trackedUnder } from './git.js';
import { isNamedLikeState, type StatePaths, workingTreesAround } from './location.js';

/** The text of the link at `path`. Null if it is not a link. */
export function linkText(path: string): string | null {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : null;
}

export function isAbsent(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) === undefined;
}

export function isLinked({ state, stateLink }: StatePaths): boolean {
  return existsSync(stateLink) && existsSync(state) && realpathSync(stateLink) === realpathSync(state);
}

/** Makes the link, unless something is in its place. It is relative, so that the repository can be moved or copied. */
export function linkState(paths: StatePaths): void {
  const { root, state, stateLink } = paths;
  if (state === stateLink) return;
  excludeLink(paths);
  // First, because a link to an empty folder means that the record was deleted.
  ignoreContents(state);
  try {
    symlinkSync(relative(realpathSync(root), state), stateLink);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** Keeps a state folder's files out of git, wherever the folder is or is copied to. */
export function ignoreContents(state: string): void {
  const ignore = join(state, '.gitignore');
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
}

/** Whether the link is all that is left of this workspace's state, as after `rm -rf .steward/` or `rm -rf .git`. */
export function isOnlyLinkLeft({ root, state, stateLink }: StatePaths): boolean {
  const text = linkText(stateLink);
  if (text === null || !isNamedLikeState(text)) return false;
  if (state === stateLink) return !existsSync(stateLink);
  const isEmpty = isAbsent(state) || (existsSync(state) && readdirSync(state).length === 0);
  // Otherwise the link was copied or moved here with another workspace's folder.
  return isEmpty && resolve(realpathSync(root), text) === state;
}

/** Removes a link that Steward made, and that does not lead to this workspace's state. */
export function removeOldLink(paths: StatePaths): void {
  const { stateLink } = paths;
  const isOld = isNamedLikeState(linkText(stateLink) ?? '') && !isLinked(paths);
  if (isOld && trackedUnder(stateLink).size === 0) rmSync(stateLink, { force: true });
}

/** Keeps the link out of `git status`. A `.steward/` line in the author's .gitignore matches only a folder. */
export function excludeLink({ root, stateLink }: StatePaths): void {
  const [tree] = workingTreesAround(root);
  if (!tree) return;
  const file = join(tree.commonFolder, 'info', 'exclude');
  const line = `/${relative(tree.top, stateLink)
    .replace(/[\\*?[]/g, '\\$&')
    .replaceAll('\n', '?')}`;
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  if (text.split('\n').includes(line)) return;
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${text === '' || text.endsWith('\n') ? '' : '\n'}${line}\n`);
}
