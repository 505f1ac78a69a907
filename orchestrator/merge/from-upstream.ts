import { codeOf } from '../../core/errors.js';
import { divergenceOf } from '../../core/git/base-branch.js';
import { git, isAncestor } from '../../core/git/git.js';
import type { Merge } from '../../core/records/merge.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { sayPullFirst } from '../../core/text/base.js';
import { count } from '../../core/text/words.js';
import type { Workspace } from '../../core/workspace.js';
import { filtersIn, refuseFilterChanges } from '../../jobs/worker/git/attributes.js';
import { getAttempt } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { withPrivateRepository } from '../dispatch/base.js';
import { baseOfOrder } from './base-tips.js';
import { MergeRefused } from './build.js';

/**
 * The commit that work is merged onto, and compared with. That is the local `tip`, unless the merge also brings the
 * upstream's commits under the work, as its card said that it would. Those are then not taken for part of the work.
 */
export async function mergeOnto(
  workspace: Workspace,
  order: CommissionOrder,
  branch: string,
  tip: string | null,
): Promise<string> {
  const { root } = workspace;
  const { base } = order;
  const isFromUpstream = base.kind === 'git' && base.fromUpstream !== undefined;
  const upstreamTip = isFromUpstream ? (await baseOfOrder(root, order))?.upstreamTip : null;
  if (tip === null) {
    if (!upstreamTip) throw new MergeRefused('refused', `there is no branch ${branch} to merge it into`);
    return upstreamTip;
  }
  if (!isFromUpstream || !upstreamTip || base.fromUpstream?.relation !== 'behind') return tip;
  const start = base.authorsCommit ?? base.commit;
  // What the upstream has dropped since must not come back.
  if (start === tip || !(await isAncestor(root, tip, start)) || !(await isAncestor(root, start, upstreamTip)))
    return tip;
  if (await involvesFilters(workspace, tip, start))
    throw new MergeRefused(
      'unfinished',
      `it would bring commits from ${base.fromUpstream.upstream} that involve your git filters. Pull ${branch} first`,
    );
  return start;
}

/** Doing the work again would meet the same conflict while the base has diverged, so the refusal says to pull. */
export class MustPullFirst extends MergeRefused {}

export async function rethrowWithDivergence(root: string, order: CommissionOrder, error: unknown): Promise<never> {
  if (!(error instanceof MergeRefused) || error.conflicts.length === 0) throw error;
  const base = await baseOfOrder(root, order);
  const diverged = base && divergenceOf(base);
  if (!diverged) throw error;
  throw new MustPullFirst(error.kind, `${error.message}. ${sayPullFirst(base.name, diverged)}`, error.conflicts);
}

/** A filter may need the author's login, and its script must not be replaced without their own pull. */
function involvesFilters(workspace: Workspace, from: string, to: string): Promise<boolean> {
  return withPrivateRepository(workspace, async (repository) => {
    const differences = await repository.differences(from, to);
    const paths = differences.map(({ path }) => path);
    try {
      await refuseFilterChanges(repository, from, to, differences);
    } catch (error) {
      if (codeOf(error) === 'refused') return true;
      throw error;
    }
    return (await filtersIn(repository, to, paths)).size > 0;
  });
}

/** For a branch that the merge is about to make. `git switch` would have it track its upstream too. */
export async function trackUpstream(root: string, order: CommissionOrder): Promise<void> {
  const found = await baseOfOrder(root, order);
  if (!found?.upstream) return;
  await git(root, ['config', `branch.${found.name}.remote`, found.upstream.remote]);
  await git(root, ['config', `branch.${found.name}.merge`, `refs/heads/${found.upstream.branch}`]);
}

/** A sentence on the upstream's commits that a finished merge brought with it. Null if it brought none. */
export async function sayBrought(store: Store, { attempt, oldTip, newTip }: Merge): Promise<string | null> {
  const { root } = store.workspace;
  const { order } = getAttempt(store, attempt);
  const base = order.for === 'commission' ? order.base : null;
  if (base?.kind !== 'git' || !base.fromUpstream || !oldTip || !newTip) return null;
  const start = base.authorsCommit ?? base.commit;
  if (!(await isAncestor(root, start, newTip))) return null;
  const brought = Number(await git(root, ['rev-list', '--count', `${oldTip}..${start}`]));
  return brought > 0 ? `It brought ${count(brought, 'commit')} of ${base.fromUpstream.upstream} with it.` : null;
}
