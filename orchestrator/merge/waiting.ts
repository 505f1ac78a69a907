import { commitOf } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { GitBase } from '../../core/records/order.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { unmergedChanges } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { type BaseTip, baseFinder, tipsOf } from './base-tips.js';
import { canBeOffered } from './card.js';

/** A change that could be merged, with the commit that work on its base would start from now. */
export interface WaitingChange extends BaseTip {
  commission: Commission;
  attempt: CommissionAttempt;
  base: GitBase;
  commit: string;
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
    const current = tipsOf(found).find(({ tip }) => tip === found?.commit);
    if (current) waiting.push({ commission, attempt, base, commit, ...current });
  }
  return waiting;
}

export function hasBaseMoved({ base, tip }: WaitingChange): boolean {
  return tip !== (base.authorsCommit ?? base.commit);
}
