import { git, isAncestor } from '../../core/git/git.js';
import type { Merge } from '../../core/records/merge.js';
import { someOf } from '../../core/text/words.js';
import { attemptsOf } from '../../store/attempts.js';
import { commissionsIn } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';

/** What stands on a merge's commit, `newTip`, so that the branch must not be moved back. Null if nothing does. */
export async function whatIsBuiltOn(store: Store, merge: Merge, newTip: string): Promise<string | null> {
  const { root } = store.workspace;
  const list = ['for-each-ref', '--format=%(refname)', '--contains', newTip];
  const refs = (await git(root, [...list, 'refs/heads', 'refs/tags', 'refs/remotes'])).split('\n').filter(Boolean);
  const shortName = (ref: string): string => ref.replace(/^refs\/\w+\//, '');
  const pushed = refs.find((ref) => ref.startsWith('refs/remotes/') && !ref.endsWith('/HEAD'));
  if (pushed) return `it has been pushed to ${shortName(pushed)}`;

  // After a fast-forward, the work's own branch has the commit, and so do those of the work that follows it.
  const own = [merge.branch, ...attemptsOf(store, merge.commission).map(({ branch }) => branch)];
  const others = refs.filter((ref) => !ref.startsWith('refs/heads/steward/') && !own.includes(shortName(ref)));
  if (others.length > 0) return `it is also in ${someOf(others.map(shortName), 3)}`;

  const worktrees = await git(root, ['worktree', 'list', '--porcelain']);
  for (const [, path, head = newTip] of worktrees.matchAll(/^worktree (.+)\nHEAD (\w+)\ndetached$/gm))
    if (head !== newTip && (await isAncestor(root, newTip, head))) return `there are commits on top of it in ${path}`;

  for (const { id } of commissionsIn(store, ['queued', 'running', 'waiting', 'passed', 'unverified', 'failed'])) {
    for (const { order } of attemptsOf(store, id).filter((attempt) => attempt.order.at >= merge.at)) {
      const start = order.base.kind === 'git' && (order.base.authorsCommit ?? order.base.commit);
      if (start && (await isAncestor(root, newTip, start))) return `${id} has started from it`;
    }
  }
  return null;
}
