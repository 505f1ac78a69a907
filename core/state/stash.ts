/**
 * `git stash --all` takes the `.steward` link, and `git stash pop` fails if the link is back, even an identical one.
 * So before it is put back, `git replace` makes git read the stash without it. The stash itself is not changed.
 */

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { writeAtomically } from '../paths.js';
import { gitBlocking } from './git.js';
import { type StatePaths, workingTreesAround } from './location.js';

/** Lists the trees that Steward has replaced, so that it removes only its own replacements. */
const REPLACED_LIST = 'stashed-links';

const LINK_MODE = '120000';

/** Returns whether any stash had to be dealt with. Throws if one would still fail to pop with the link in place. */
export function hideLinkFromStashes(paths: StatePaths): boolean {
  const [tree] = workingTreesAround(paths.root);
  if (!tree) return false;
  const { top } = tree;
  const name = basename(paths.stateLink);
  const isLinkEntry = (entry: string): boolean => entry.endsWith(`\t${name}`);
  let hasHidden = false;
  for (const stashed of stashedTrees(top, paths.root)) {
    const entries = entriesOf(top, stashed);
    const entry = entries.find(isLinkEntry);
    if (entry === undefined) continue;
    if (!entry.startsWith(LINK_MODE)) throw new Error(`a stash holds a ${name} folder. Pop or drop that stash`);
    const others = entries.flatMap((other) => (other === entry ? [] : `${other}\0`)).join('');
    const without = gitBlocking(top, ['mktree', '-z'], Buffer.from(others, 'latin1')).toString().trim();
    writeList(paths, [...readList(paths), stashed]);
    gitBlocking(top, ['update-ref', `refs/replace/${stashed}`, without]);
    if (entriesOf(top, stashed).some(isLinkEntry))
      throw new Error('a stash holds it, and "git stash pop" brings it back');
    hasHidden = true;
  }
  return hasHidden;
}

/** Removes the replacements for stashes that are gone. They would keep the stashed files from ever being pruned. */
export function forgetDroppedStashes(paths: StatePaths): void {
  const replaced = readList(paths);
  const [tree] = replaced.length > 0 ? workingTreesAround(paths.root) : [];
  if (!tree) return;
  const stashed = stashedTrees(tree.top, paths.root);
  const dropped = replaced.filter((hash) => !stashed.includes(hash));
  if (dropped.length === 0) return;
  for (const hash of dropped) gitBlocking(tree.top, ['update-ref', '-d', `refs/replace/${hash}`]);
  writeList(
    paths,
    replaced.filter((hash) => stashed.includes(hash)),
  );
}

/** For each stash with untracked files in the workspace's folder, the tree of those files. */
function stashedTrees(top: string, root: string): string[] {
  const log = gitBlocking(top, ['rev-list', '--ignore-missing', '--walk-reflogs', 'refs/stash', '--']).toString();
  const stashes = log.split('\n').filter(Boolean);
  if (stashes.length === 0) return [];
  const names = stashes.map((stash) => `${stash}^3:${relative(top, root)}\n`).join('');
  const found = gitBlocking(top, ['cat-file', '--batch-check'], Buffer.from(names)).toString();
  return found.match(/^\w+(?= tree )/gm) ?? [];
}

/** Latin-1 keeps every byte of a file's name. */
function entriesOf(top: string, tree: string): string[] {
  return gitBlocking(top, ['ls-tree', '-z', tree]).toString('latin1').split('\0').filter(Boolean);
}

function readList({ state }: StatePaths): string[] {
  const list = join(state, REPLACED_LIST);
  return existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
}

function writeList({ state }: StatePaths, trees: readonly string[]): void {
  const list = join(state, REPLACED_LIST);
  if (trees.length > 0) writeAtomically(list, [...new Set(trees)].join('\n'));
  else rmSync(list, { force: true });
}
