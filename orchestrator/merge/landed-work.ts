import { posix } from 'node:path';
import { type LoggedCommit, logCommits, subjectOf } from '../../core/git/branch-commits.js';
import { LOCAL_ONLY, type Range } from '../../core/git/file-changes.js';
import { findRepository, isAncestor, splitNul, tryGit } from '../../core/git/git.js';
import { hasLanded } from '../../core/git/landed.js';
import type { Changes, GitBase } from '../../core/records/order.js';
import type { Base } from '../dispatch/base.js';

/** An attempt's change, which the author may have put on its base. */
export interface Work {
  commission: string;
  attempt: string;
  base: GitBase;
  commit: string;
  files: Changes['files'];
  /** Where its branch is now, if someone has moved it. */
  movedTo: string | null;
}

const MOST_BRANCH_COMMITS = 200;

/** The works that `tip` holds, each with the words for what it holds. `top` is the repository's top folder. */
export async function findLanded(top: string, works: readonly Work[], tip: string): Promise<Map<Work, string>> {
  const landed = new Map<Work, string>();
  const moved = works.filter(({ base }) => base.commit !== tip && base.authorsCommit !== tip);
  if (moved.length === 0) return landed;
  const touched = await pathsTouched(top, moved, tip);
  for (const work of moved) {
    const { base, commit, files } = work;
    // Most waiting changes fail this, and cost no more.
    const mayHaveLanded = !touched || files.every(({ path }) => touched.has(posix.join(base.prefix, path)));
    if (mayHaveLanded && (await hasLanded(top, { from: base.commit, to: commit }, tip)))
      landed.set(work, (await isAncestor(top, commit, tip)) ? 'its commit' : 'its change');
    else if (await hasBranchLanded(top, work, tip)) landed.set(work, 'the work on its branch');
  }
  for (const work of moved.toReversed())
    for (const part of await partsOfLandedChain(top, work, works, landed, tip))
      if (!landed.has(part)) landed.set(part, 'its change');
  return landed;
}

/** Whether `tip` has the work's commit in its history, and has taken all of its change out again. */
export async function isReverted(root: string, base: Base, commit: string, tip: string): Promise<boolean> {
  const repository = await findRepository(root);
  if (!repository || base.kind !== 'git' || !(await isAncestor(root, commit, tip))) return false;
  return (await hasLanded(repository.top, { from: base.commit, to: commit }, tip)) === false;
}

/** Every file that a commit has changed since the oldest of the works started. Null if git cannot tell. */
async function pathsTouched(top: string, works: readonly Work[], tip: string): Promise<Set<string> | null> {
  const starts = new Set(works.map(({ base }) => base.commit));
  const fork = await tryGit(top, ['merge-base', '--octopus', tip, ...starts]);
  const log = ['log', '-z', '--format=', '--name-only', '--no-renames', '-c', `${fork}..${tip}`, '--'];
  const listed = fork && (await tryGit(top, log, LOCAL_ONLY));
  return listed === null ? null : new Set(splitNul(listed));
}

/** The author may have added to the branch, or amended or rebased it, before merging it. */
async function hasBranchLanded(top: string, { base, commit, movedTo }: Work, tip: string): Promise<boolean> {
  if (!movedTo) return false;
  const [original] = await logCommits(top, [commit], ['--no-walk']);
  const onBranch = await logCommits(top, [movedTo, `^${base.commit}`], [`-n${MOST_BRANCH_COMMITS}`, '--first-parent']);
  // An amend and a rebase keep the date. A branch that was reset to the author's own history has no such commit.
  const isTheWork = (other: LoggedCommit): boolean =>
    original !== undefined && other.authoredAt === original.authoredAt && subjectOf(other) === subjectOf(original);
  const first = onBranch.findLast(isTheWork);
  if (!first) return false;
  const fork = await tryGit(top, ['merge-base', tip, movedTo]);
  const range: Range =
    fork === movedTo
      ? { from: (await tryGit(top, ['rev-parse', `${first.hash}^`])) ?? movedTo, to: first.hash }
      : { from: fork ?? movedTo, to: movedTo };
  const changesNothing = (await tryGit(top, ['diff-tree', '--name-only', range.from, range.to])) === '';
  return !changesNothing && (await hasLanded(top, range, tip)) === true;
}

/** When work is squashed with the work that it was built on, the later may have replaced the lines of the earlier. */
async function partsOfLandedChain(
  top: string,
  work: Work,
  works: readonly Work[],
  landed: ReadonlyMap<Work, string>,
  tip: string,
): Promise<Work[]> {
  const { authorsCommit, commit: start } = work.base;
  if (!authorsCommit || authorsCommit === start) return [];
  const under = (await tryGit(top, ['rev-list', start, `^${authorsCommit}`]))?.split('\n') ?? [];
  const earlier = works.filter(({ commit }) => under.includes(commit));
  // Work that only takes something out of the earlier work would otherwise seem to have landed with it.
  if (earlier.length === 0 || (!landed.has(work) && earlier.some((part) => landed.has(part)))) return [];
  const changesNothing = (await tryGit(top, ['diff-tree', '--name-only', authorsCommit, work.commit])) === '';
  if (changesNothing || !(await hasLanded(top, { from: authorsCommit, to: work.commit }, tip))) return [];
  return [...earlier, work];
}
