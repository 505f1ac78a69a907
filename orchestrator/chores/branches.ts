import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { git, tryGit } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import { markBranch } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';

/** Whether the author has added to an attempt's branch, renamed it, checked it out or is rebasing it. */
export async function hasAuthorTakenBranch(root: string, attempt: CommissionAttempt): Promise<boolean> {
  const { branch, order } = attempt;
  if (branch === null) return false;
  const found = await git(root, ['for-each-ref', '--format=%(objectname) %(worktreepath)', `refs/heads/${branch}`]);
  if (found === '') return false;
  if (order.recheck?.isExtended) return true;
  const isRenamed = !branch.startsWith(`steward/${order.commission.replace(/^\D+/, '')}-`);
  return isRenamed || found !== `${candidateOf(attempt)?.commit} ` || (await isBeingRebased(root, branch));
}

/** A rebase detaches HEAD and moves the branch only at its end, so until then the branch looks untouched. */
export async function isBeingRebased(root: string, branch: string): Promise<boolean> {
  const common = resolve(root, await git(root, ['rev-parse', '--git-common-dir']));
  const worktrees = join(common, 'worktrees');
  const linked = existsSync(worktrees) ? readdirSync(worktrees).map((name) => join(worktrees, name)) : [];
  return [common, ...linked]
    .flatMap((folder) => ['rebase-merge', 'rebase-apply'].map((kind) => join(folder, kind, 'head-name')))
    .some((path) => existsSync(path) && readFileSync(path, 'utf8').trim() === `refs/heads/${branch}`);
}

/** Deletes the branch of a commission's attempts, if it is exactly as one of them left it. */
export async function removeBranch(store: Store, root: string, attempts: readonly CommissionAttempt[]): Promise<void> {
  for (const attempt of attempts) {
    const { branch } = attempt;
    const commit = candidateOf(attempt)?.commit;
    if (!branch || !commit || (await hasAuthorTakenBranch(root, attempt))) continue;
    // The old value makes git refuse if the branch has moved in the meantime. If it is locked, the next run tries again.
    await tryGit(root, ['update-ref', '-d', `refs/heads/${branch}`, commit]);
    if ((await git(root, ['for-each-ref', `refs/heads/${branch}`])) !== '') continue;
    store.write(() => {
      for (const other of attempts) if (other.branch === branch) markBranch(store, other.id, null);
    });
  }
}
