import { StewardError } from '../core/errors.js';
import type { CommissionAttempt } from '../core/records/attempt.js';
import { type Commission, NO_CARRY_OVER } from '../core/records/commission.js';
import { accountIn } from '../core/records/receipt.js';
import type { Verdict } from '../core/records/verdict.js';
import { moveItem } from '../registry/items.js';
import { openCards } from '../store/cards.js';
import { getCommission, setCarryOver, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { getItem } from '../store/items.js';
import { isBeingMerged } from '../store/merges.js';
import type { Store } from '../store/store.js';
import { cardRules } from './card-rules.js';
import { withdrawCard } from './cards.js';
import { refuseIfPlanned } from './plans/rerun.js';
import { attemptBeforeRevision, endRevision } from './standing-attempt.js';
import { releaseDependants, requestCommissionStop, withdrawObsoleteCards } from './work.js';

const CAUSE = 'you undid its revision';

/**
 * Goes back to the work as it was before it was revised, with the verdict that it had. The remarks made since are
 * dropped. Returns what it did, in words.
 */
export function undoRevision(store: Store, id: string): string {
  return store.write(() => {
    const commission = getCommission(store, id);
    const earlier = workToGoBackTo(store, commission);
    const { result } = earlier.verdict;

    endRevision(store, id);
    const { answers, submission, revisions = [] } = getCommission(store, id).carryOver;
    const firstUndone = revisions.findIndex(({ of }) => of === earlier.id);
    const kept = { answers, submission, revisions: revisions.slice(0, firstUndone) };
    setCarryOver(store, id, { ...NO_CARRY_OVER, ...kept, restored: earlier.id });
    setCommissionState(store, id, result);
    requestCommissionStop(store, id, CAUSE);
    record(store, { type: 'commission.recalled', commission: id, cause: CAUSE });
    for (const card of openCards(store))
      if (cardRules(card).showsResultOf.includes(id)) withdrawCard(store, card.id, CAUSE);
    if (result === 'passed') releaseDependants(store, id);
    withdrawObsoleteCards(store);

    const item = getItem(store, commission.item);
    const isPartial = accountIn(earlier.outcome?.receipts ?? []).outcome === 'partial';
    if (commission.ownsItem && commission.terms.kind !== 'change') {
      const isDone = result === 'passed' && !isPartial;
      if (item.state === 'open' || item.movedBy === 'gate') moveItem(store, item, isDone ? 'done' : 'open', 'gate');
    }
    return `${id} is back at the work of ${earlier.id}, and is ${result}.`;
  });
}

/** The attempt that undoing the revision restores. Throws if it cannot be undone. */
export function workToGoBackTo(store: Store, commission: Commission): CommissionAttempt & { verdict: Verdict } {
  const { id } = commission;
  if (commission.state === 'merged' || isBeingMerged(store, id))
    throw new StewardError('refused', `${id} is merged, so its revision cannot be undone here. Revert it with git.`);
  refuseIfPlanned(store, commission);
  const earlier = attemptBeforeRevision(store, commission);
  if (!earlier?.verdict) throw new StewardError('refused', `${id} has no earlier work to go back to.`);
  return { ...earlier, verdict: earlier.verdict };
}
