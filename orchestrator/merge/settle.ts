import { type Commission, DEFAULT_BRIEF, PENDING_STATES } from '../../core/records/commission.js';
import type { Merge, MergeFault } from '../../core/records/merge.js';
import { accountIn } from '../../core/records/receipt.js';
import { clip } from '../../core/text/text.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { reopenCard } from '../../decisions/cards.js';
import { offerFollowUps } from '../../decisions/kinds/follow-ups.js';
import { hasStepsUnderWay } from '../../decisions/plans/progress.js';
import { releaseDependants, withdrawObsoleteCards } from '../../decisions/work.js';
import { moveItem } from '../../registry/items.js';
import { getAttempt } from '../../store/attempts.js';
import { getCard } from '../../store/cards.js';
import { addChange } from '../../store/changes.js';
import { commissionsOf, getCommission, setCommissionState } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { getMerge, updateMerge } from '../../store/merges.js';
import { stepOfItem } from '../../store/plans.js';
import { getRuling } from '../../store/rulings.js';
import { addSignal } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { withConsequences } from '../../store/watch-rows.js';
import { keepMerge } from './take-back.js';

/**
 * Records that a branch contains the work. This closes the change's item, unless the work is partial or the item has
 * other unfinished work.
 */
export function completeMerge(store: Store, merge: Merge, tip: string): void {
  const { id, commission, branch, forced } = merge;
  withConsequences(store, merge.ruling, () => {
    if (getMerge(store, id).state === 'refused') return;
    updateMerge(store, { ...merge, state: 'merged', newTip: tip });
    setCommissionState(store, commission, 'merged');
    record(store, { type: 'merge.done', merge: id, commission, branch, tip, forced });
    releaseDependants(store, commission);
    withdrawObsoleteCards(store);
    const { title, terms, item: itemId } = getCommission(store, commission);
    const hasOwnBrief = terms.brief !== DEFAULT_BRIEF && stepOfItem(store, itemId) === null;
    addChange(
      store,
      `Merged “${clip(title, 200)}” into ${branch}`,
      clip(hasOwnBrief ? (terms.brief ?? title) : title, 500),
      { kind: 'merge', merge: id },
    );

    const item = getItem(store, itemId);
    addSignal(store, {
      item: item.id,
      kind: 'verdict',
      at: store.clock.now(),
      text: `${commission}: merged`,
      closes: false,
    });
    const isUnfinished = (other: Commission): boolean =>
      PENDING_STATES.includes(other.state) || awaitsMerge(store, other);
    const { outcome, followUps } = accountIn(getAttempt(store, merge.attempt).outcome?.receipts ?? []);
    const hasMoreWork = commissionsOf(store, item.id).some(isUnfinished) || hasStepsUnderWay(store, item.id);
    if (item.state !== 'dropped' && outcome !== 'partial' && !hasMoreWork) moveItem(store, item, 'done', 'merge');
    offerFollowUps(store, getCommission(store, commission), followUps);
  });
}

/** Records a refused merge, and reopens the card that ordered it, with the reason. A merge that was being undone stays. */
export function refuseMerge(store: Store, id: string, fault: MergeFault, { mustPullFirst = false } = {}): void {
  store.write(() => {
    const merge = getMerge(store, id);
    if (merge.state === 'undoing') return keepMerge(store, merge, fault.cause);
    if (merge.state === 'refused') return;
    markRefused(store, merge, fault);
    const { card: cardId } = getRuling(store, merge.ruling);
    if (cardId === null) return;
    const isPassed = getCommission(store, merge.commission).state === 'passed';
    const advice = { failed: 'retry', refused: 'keep', unfinished: isPassed ? 'merge' : null };
    const recommendation = mustPullFirst ? null : advice[fault.kind];
    reopenCard(store, { ...getCard(store, cardId), recommendation }, 'Not merged', fault.cause);
    withdrawObsoleteCards(store);
  });
}

/** For a merge that has not yet moved its branch. */
export function cancelMerge(store: Store, merge: Merge): void {
  markRefused(store, merge, { kind: 'refused', cause: 'you undid it' });
}

function markRefused(store: Store, merge: Merge, fault: MergeFault): void {
  updateMerge(store, { ...merge, state: 'refused', fault });
  record(store, { type: 'merge.refused', merge: merge.id, commission: merge.commission, cause: fault.cause });
}
