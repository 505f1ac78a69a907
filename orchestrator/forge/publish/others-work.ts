/** Commits that other people have pushed to a pull request stay on it, whatever becomes of the work. */

import { isBy, logCommits, ownIdentity } from '../../../core/git/branch-commits.js';
import { git, isAncestor } from '../../../core/git/git.js';
import { isStewardsCommit, readTrailers } from '../../../core/records/trailers.js';
import { attemptsOf } from '../../../store/attempts.js';
import { copyToWorkspace, withPrivateRepository } from '../../dispatch/base.js';
import type { PushContext } from './push-context.js';
import { commitWriterLike } from './reapply.js';

/**
 * A revision that took in someone else's commits is one commit. This gives it theirs as a parent, and keeps its files.
 * Commits that the author has added to it stay commits of their own.
 */
export async function onTopOfOthers(context: PushContext, commit: string, forkPoint: string): Promise<string> {
  const { workspace, attempt, commission } = context;
  const { root } = workspace;
  const theirs = attempt.order.revision?.othersCommit;
  if (!theirs || (await isAncestor(root, theirs, commit))) return commit;
  const newestFirst = await logCommits(root, [commit, `^${forkPoint}`], ['--first-parent']);
  const ownAt = newestFirst.findIndex(({ message }) => readTrailers(message).commissions.includes(commission.id));
  const revision = newestFirst[ownAt]?.hash ?? commit;
  const added = newestFirst.slice(0, Math.max(ownAt, 0)).reverse();
  const base = await git(root, ['merge-base', forkPoint, revision]);
  const parents = (await isAncestor(root, base, theirs)) ? [theirs] : [theirs, base];
  return withPrivateRepository(workspace, async (repository) => {
    const copy = async (original: string, onto: readonly string[]): Promise<string> =>
      (await commitWriterLike(repository, original))(`${original}^{tree}`, onto);
    let tip = await copy(revision, parents);
    for (const { hash } of added) {
      const [, ...merged] = (await git(root, ['rev-parse', `${hash}^@`])).split('\n');
      tip = await copy(hash, [tip, ...merged]);
    }
    await copyToWorkspace(workspace, repository, tip, parents);
    return tip;
  });
}

/** Whether replacing `tip`, which Steward pushed, with `commit` would drop commits of others that are under it. */
export async function dropsOthersWork(
  { store, workspace, commission }: PushContext,
  tip: string,
  commit: string,
  upstream: string,
): Promise<boolean> {
  const orders = attemptsOf(store, commission.id).map(({ order }) => order);
  const takenIn = orders.flatMap(({ revision }) => revision?.othersCommit ?? []);
  // A commit under an earlier base came from the upstream, even if that has been rewritten since.
  const bases = orders.flatMap(({ base }) => (base.kind === 'git' ? base.commit : []));
  const kept = [commit, upstream, ...bases].map((known) => `^${known}`);
  const dropped = await logCommits(workspace.root, [tip, ...kept], []);
  const own = await ownIdentity(workspace.root);
  return dropped.some(
    (found) => takenIn.includes(found.hash) || !(isStewardsCommit(found) || (own && isBy(own, found))),
  );
}
