import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { commitOf, git, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import { BUNDLED_REF, type Changes } from '../../core/records/order.js';
import type { Recheck } from '../../core/records/recheck.js';
import { withoutLocalPaths } from '../../core/text/local-paths.js';
import { withoutTag } from '../../core/text/subject.js';
import { keepAttemptCommit, remoteStewardBranches } from './other-refs.js';

/** `steward/3-round-half-up`, from the commission's number and the first words of its title. */
function branchName(root: string, { order }: CommissionAttempt): string {
  const title = withoutLocalPaths(order.title, root, homedir(), existsSync);
  const words =
    withoutTag(title, order.commits?.label)
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = [order.commission.replace(/^\D+/, ''), ...words].join('-');
  return `steward/${name.length <= 40 ? name : name.slice(0, 41).replace(/-[^-]*$/, '')}`;
}

/** The branches under `steward/`, or the branch named exactly `steward`. */
async function stewardBranches(root: string): Promise<Map<string, { tip: string; isCheckedOut: boolean }>> {
  const format = '--format=%(refname:lstrip=2) %(objectname) %(if)%(worktreepath)%(then)*%(end)';
  const lines = (await git(root, ['for-each-ref', format, 'refs/heads/steward'])).split('\n');
  return new Map(
    lines
      .map((line) => line.split(' '))
      .flatMap(([name, tip, mark]) => (name && tip ? [[name, { tip, isCheckedOut: mark === '*' }]] : [])),
  );
}

/** Copies a candidate into the workspace's repository, on its commission's branch. */
export async function saveBranch(
  root: string,
  attempt: CommissionAttempt,
  candidate: NonNullable<Changes['candidate']>,
  bundle: string,
  earlier: readonly CommissionAttempt[],
): Promise<string> {
  const heads = await git(root, ['bundle', 'unbundle', bundle, BUNDLED_REF]);
  const tree = await git(root, ['rev-parse', `${candidate.commit}^{tree}`]);
  if (!heads.startsWith(candidate.commit) || tree !== candidate.tree) {
    throw new Error('its bundle does not hold the tree that was checked');
  }
  return placeOnBranch(root, attempt, candidate.commit, earlier);
}

/** The branch of a commit that was judged as it is. The author's own branch is never moved. */
export async function keepRechecked(
  root: string,
  attempt: CommissionAttempt,
  { of, commit, branch }: Recheck,
  candidate: NonNullable<Changes['candidate']>,
  earlier: readonly CommissionAttempt[],
): Promise<string> {
  if (candidate.commit !== commit || candidate.tree !== (await git(root, ['rev-parse', `${commit}^{tree}`])))
    throw new Error('its worker did not check the commit that it was given');
  // An amendment or a rebase leaves the earlier attempt's commit on no branch.
  const replaced = candidateOf(earlier.find(({ id }) => id === of))?.commit;
  if (replaced && (await commitOf(root, replaced)) && !(await isAncestor(root, replaced, commit)))
    await keepAttemptCommit(root, of, replaced);
  return branch ?? placeOnBranch(root, attempt, commit, earlier);
}

/**
 * An existing branch is moved only if it is exactly as one of the `earlier` attempts left it, and loses no commit of the
 * author's. That attempt's commit is then kept under `refs/steward/attempts/`. Otherwise, a name that is taken gets a
 * number. A repeat after a crash finds the same branch.
 */
export async function placeOnBranch(
  root: string,
  attempt: CommissionAttempt,
  commit: string,
  earlier: readonly CommissionAttempt[],
): Promise<string> {
  const branches = await stewardBranches(root);
  if (branches.has('steward')) {
    throw new Error('git cannot make a steward/… branch while you have one named "steward". Rename yours');
  }
  const remoteBranches = await remoteStewardBranches(root);
  for (let n = 1; ; n += 1) {
    const branch = n === 1 ? branchName(root, attempt) : `${branchName(root, attempt)}-${n}`;
    // Git stores a branch as a file, so a branch cannot have the same name as a folder of other branches.
    if ([...branches.keys()].some((name) => name.startsWith(`${branch}/`))) continue;
    const { tip = null, isCheckedOut = false } = branches.get(branch) ?? {};
    if (tip === commit) return branch;
    const attemptAtTip = earlier.find(({ outcome }) => tip !== null && outcome?.changes?.candidate?.commit === tip);
    if (tip === null && remoteBranches.has(branch)) continue;
    if (tip !== null) {
      if (!attemptAtTip || isCheckedOut) continue;
      const isExtended = earlier.some(({ order }) => order.recheck?.isExtended && order.recheck.commit === tip);
      if (isExtended && !(await isAncestor(root, tip, commit))) continue;
      await keepAttemptCommit(root, attemptAtTip.id, tip);
    }
    // The old value makes git refuse if the branch has appeared or moved in the meantime.
    await git(root, ['update-ref', `refs/heads/${branch}`, commit, tip ?? '']);
    return branch;
  }
}
