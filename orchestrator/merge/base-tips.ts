import type { BaseBranch } from '../../core/git/base-branch.js';
import { isAncestor } from '../../core/git/git.js';
import { findBaseAgain } from '../../core/git/renamed-base.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { getAttempt } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { nameOfBase } from '../dispatch/base.js';

export interface BaseTip {
  /** As the author knows it: `main`, or `origin/main`. */
  branch: string;
  tip: string;
}

/** Where work can land: on the local branch, and on its upstream if that has other commits. */
export function tipsOf(base: BaseBranch | null): BaseTip[] {
  if (!base) return [];
  const { name, localTip, upstream, upstreamTip, relation } = base;
  const tips = localTip ? [{ branch: name, tip: localTip }] : [];
  if (!upstream || !upstreamTip || relation === 'level' || relation === 'ahead') return tips;
  return [...tips, { branch: `${upstream.remote}/${upstream.branch}`, tip: upstreamTip }];
}

/** The first of a base's tips that has `commit` in its history. */
export async function tipWith(root: string, base: BaseBranch | null, commit: string): Promise<BaseTip | null> {
  for (const each of tipsOf(base)) if (await isAncestor(root, commit, each.tip)) return each;
  return null;
}

/** The base of an order's work, as it stands now. */
export async function baseOfOrder(root: string, { base }: CommissionOrder): Promise<BaseBranch | null> {
  return base.kind === 'git' ? findBaseAgain(root, nameOfBase(base)) : null;
}

/** Returns a function that finds an attempt's base as it stands now. It asks git once for each base. */
export function baseFinder(store: Store): (attempt: string) => Promise<BaseBranch | null> {
  const found = new Map<string, Promise<BaseBranch | null>>();
  return async (attempt) => {
    const { order } = getAttempt(store, attempt);
    if (order.for !== 'commission' || order.base.kind !== 'git') return null;
    const name = nameOfBase(order.base);
    const finding = found.get(name) ?? findBaseAgain(store.workspace.root, name);
    found.set(name, finding);
    return finding;
  };
}
