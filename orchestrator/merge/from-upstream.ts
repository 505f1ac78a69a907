import { codeOf } from '../../core/errors.js';
import { findBase } from '../../core/git/base-branch.js';
import { git, isAncestor } from '../../core/git/git.js';
import type { CommissionOrder } from '../../core/records/order.js';
import type { Workspace } from '../../core/workspace.js';
import { filtersIn, refuseFilterChanges } from '../../jobs/worker/git/attributes.js';
import { nameOfBase, withPrivateRepository } from '../dispatch/base.js';
import { MergeRefused } from './build.js';

/**
 * The commit that work is merged onto, and compared with. That is the local `tip`, unless the merge also brings the
 * upstream's commits under the work, as its card said that it would. Those are then not taken for part of the work.
 */
export async function mergeOnto(
  workspace: Workspace,
  { base }: CommissionOrder,
  branch: string,
  tip: string | null,
): Promise<string> {
  const { root } = workspace;
  const isFromUpstream = base.kind === 'git' && base.fromUpstream !== undefined;
  const upstreamTip = isFromUpstream ? (await findBase(root, nameOfBase(base)))?.upstreamTip : null;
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
export async function trackUpstream(root: string, { base }: CommissionOrder): Promise<void> {
  const found = base.kind === 'git' ? await findBase(root, nameOfBase(base)) : null;
  if (!found?.upstream) return;
  await git(root, ['config', `branch.${found.name}.remote`, found.upstream.remote]);
  await git(root, ['config', `branch.${found.name}.merge`, `refs/heads/${found.upstream.branch}`]);
}
