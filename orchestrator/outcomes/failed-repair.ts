import type { CommissionAttempt } from '../../core/records/attempt.js';
import { accountIn } from '../../core/records/receipt.js';
import { hasReason } from '../../core/records/verdict.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { canBeOffered } from '../merge/card.js';
import { stepAfter } from './retry.js';

/**
 * A review never fails work. So if the repair of its objections ends with nothing to merge, the attempt that was
 * reviewed counts again. Returns that attempt.
 */
export function workBeforeFailedRepair(store: Store, judged: CommissionAttempt): CommissionAttempt | undefined {
  const { order, outcome, verdict } = judged;
  const { carryOver } = getCommission(store, order.commission);
  if (!carryOver.review || !verdict || canBeOffered(judged)) return undefined;
  const step = stepAfter(verdict, carryOver, true, accountIn(outcome?.receipts ?? []).outcome);
  if (step === 'repair' || step === 'rerun') return undefined;
  return attemptsOf(store, order.commission).findLast(
    (earlier) => earlier.id !== judged.id && earlier.verdict && hasReason(earlier.verdict, 'review-objects'),
  );
}
