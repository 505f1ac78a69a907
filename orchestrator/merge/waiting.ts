import { divergenceOf } from '../../core/git/base-branch.js';
import { commitOf } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Comparison } from '../../core/records/base.js';
import type { Commission } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import { isPublished } from '../../decisions/awaiting-merge.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { unmergedChanges } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { type BaseTip, baseFinder, tipsOf } from './base-tips.js';
import { canBeOffered } from './card.js';

/** A change that could be merged, with the tip that it is checked against. */
export interface WaitingChange extends BaseTip {
  commission: Commission;
  attempt: CommissionAttempt;
  base: GitBase;
  commit: string;
  /** The local branch. */
  into: string;
  /** Set if the tip is the local branch's, and new work would start without its commits. */
  diverged: Comparison | null;
}

/** Oldest first. A change whose branch has moved is left out, because no verdict covers what would be merged. */
export async function waitingChanges(store: Store): Promise<WaitingChange[]> {
  const { root } = store.workspace;
  const baseOf = baseFinder(store);
  const waiting: WaitingChange[] = [];
  for (const commission of unmergedChanges(store)) {
    const attempt = standingAttemptOf(store, commission.id);
    const commit = candidateOf(attempt)?.commit;
    const base = attempt?.order.base;
    if (!attempt || !commit || base?.kind !== 'git' || !canBeOffered(attempt)) continue;
    if (getItem(store, commission.item).state !== 'open' || isBeingMerged(store, commission.id)) continue;
    if ((await commitOf(root, `refs/heads/${attempt.branch}`)) !== commit) continue;
    const found = await baseOf(attempt.id);
    if (!found) continue;
    // A merge here meets the author's own commits, which the work may also be built on. A pull request does not.
    const diverged = isPublished(store, commission.id, attempt.id) ? null : divergenceOf(found);
    const current = tipsOf(found).find(({ tip }) => tip === (diverged ? found.localTip : found.commit));
    if (current) waiting.push({ commission, attempt, base, commit, into: found.name, diverged, ...current });
  }
  return waiting;
}

export function hasBaseMoved({ base, tip }: WaitingChange): boolean {
  return tip !== (base.authorsCommit ?? base.commit);
}
