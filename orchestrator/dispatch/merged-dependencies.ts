import { commitOf, isAncestor } from '../../core/git/git.js';
import type { Commission } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import { mergesOf } from '../../store/merges.js';
import type { Store } from '../../store/store.js';

/** The local branch in place of the upstream, if what a commission depends on was merged here and is not pushed. */
export async function baseWithMergedWork(
  store: Store,
  root: string,
  { after }: Commission,
  base: GitBase,
): Promise<GitBase> {
  const { fromUpstream, ...local } = base;
  if (!fromUpstream || fromUpstream.ahead === 0) return base;
  for (const { state, newTip } of after.flatMap((id) => mergesOf(store, id))) {
    if (state !== 'merged' || !newTip || (await isAncestor(root, newTip, base.commit))) continue;
    return { ...local, commit: (await commitOf(root, `refs/heads/${base.branch}`)) ?? base.commit };
  }
  return base;
}
