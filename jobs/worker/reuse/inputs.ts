/** Decides whether a set-up that ran on one tree would have done the same on another. */

import { join, posix, relative } from 'node:path';
import { git, splitNul } from '../../../core/git/git.js';
import { globMatcher } from '../../../core/text/globs.js';
import type { Checkout } from '../checkout-factory.js';
import { ecosystemOf } from '../checks/dependencies.js';
import { isRunnerSetting } from '../checks/runner-settings.js';
import { isNamedBy, namesLookedUpBy } from '../setup/around-work.js';
import type { SetupUse } from './watch-setup.js';

/** The mode and object of each path in a commit. */
export type TreeFiles = ReadonlyMap<string, string>;

const SUBMODULE_MODE = '160000';

/** Call it before anything has run in the checkout, while its `.git` is as Steward wrote it. */
export async function filesOf({ top, commit }: Checkout): Promise<TreeFiles> {
  const listed = await git(top, ['ls-tree', '-r', '-z', commit ?? 'HEAD'], { env: { GIT_DIR: join(top, '.git') } });
  return new Map(
    splitNul(listed).map((line) => [line.slice(line.indexOf('\t') + 1), line.slice(0, line.indexOf('\t'))]),
  );
}

/** The paths that `checkout.setupInputs` names. Null, for the whole tree, if any glob is misspelt and matches nothing. */
export function inputsIn(files: TreeFiles, globs: readonly string[], { top, cwd }: Checkout): string[] | null {
  const prefix = `/${relative(top, cwd)}`;
  const paths = [...files.keys()].map((path) => ({ path, inWorkspace: posix.relative(prefix, `/${path}`) }));
  const matches = globs.map((glob) => {
    const isMatch = globMatcher([glob]);
    return paths.flatMap(({ path, inWorkspace }) => (isMatch(inWorkspace) ? path : []));
  });
  return matches.length > 0 && matches.every(({ length }) => length > 0) ? [...new Set(matches.flat())].sort() : null;
}

/** A set-up that has run, and the tree that it ran on. */
export interface PastSetup {
  use: SetupUse;
  files: TreeFiles;
}

/** Those of `paths` that it read or wrote. A missing file counts as read if its folder was listed. */
export function usedOf(paths: readonly string[], past: PastSetup, listed = past.use.listed): string[] {
  const { use, files } = past;
  const touched = new Set([...use.written, ...use.read.map(([path]) => path)]);
  const aboveTouched = new Set([...touched].flatMap(foldersAbove));
  const folders = new Set([...files.keys()].flatMap(foldersAbove));
  const listedFolders = new Set(listed);
  return paths.filter((path) => {
    const above = foldersAbove(path);
    if (aboveTouched.has(path) || [path, ...above].some((place) => touched.has(place))) return true;
    return !files.has(path) && listedFolders.has(above.find((folder) => folders.has(folder)) ?? '.');
  });
}

/**
 * `checkout.setupInputs` may be wrong, so the same inputs are not enough: the set-up must also have shown no sign of
 * using any other file that differs. Package managers list folders to find their manifests, so a listing counts only
 * where the set-up went on to read a file that is not an input.
 */
export function servesTree(
  past: PastSetup,
  files: TreeFiles,
  inputs: readonly string[],
  command: string,
  cwd: string,
): boolean {
  const { use } = past;
  const read = use.read.map(([path]) => path);
  if ([...read, ...use.written].some((path) => path.startsWith('.git/'))) return false;
  const changed = [...new Set([...files.keys(), ...past.files.keys()])].filter(
    (path) => files.get(path) !== past.files.get(path),
  );
  const declared = new Set(inputs);
  const aboveOtherReads = new Set(read.filter((path) => !declared.has(path)).flatMap(foldersAbove));
  const listed = use.listed.filter((folder) => aboveOtherReads.has(folder));
  if (usedOf(changed, past, listed).length > 0) return false;

  const lookedUp = namesLookedUpBy(command, cwd);
  const folders = new Set([...past.files.keys()].flatMap(foldersAbove));
  const isFoundByName = (path: string): boolean =>
    isRunnerSetting(path) ||
    path.endsWith('binding.gyp') ||
    [path, ...foldersAbove(path)].some((place) => !folders.has(place) && lookedUp.has(posix.basename(place)));
  const mayMatterUnseen = (path: string): boolean =>
    isNamedBy(command, path) ||
    ecosystemOf(path) !== null ||
    [files, past.files].some((tree) => tree.get(path)?.startsWith(SUBMODULE_MODE)) ||
    (!past.files.has(path) && isFoundByName(path));
  return !changed.some(mayMatterUnseen);
}

/** The nearest first, and `.` last. */
function foldersAbove(path: string): string[] {
  return path === '.' ? [] : [posix.dirname(path), ...foldersAbove(posix.dirname(path))];
}
