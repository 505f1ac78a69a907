import { PENDING_STATES } from '../../core/records/commission.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { stoppedPlanCard } from '../../decisions/kinds/stopped-plan.js';
import { activePlanner, type PlanProgress, planProgress } from '../../decisions/plans/progress.js';
import { cancelCommission } from '../../decisions/work.js';
import { moveItem } from '../../registry/items.js';
import { openCards } from '../../store/cards.js';
import { commissionsOf } from '../../store/commissions.js';
import { itemsWithOpenPlans } from '../../store/plans.js';
import { addSignal, signalsOf } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { redirectDependants } from './dependants.js';
import { offerPlans } from './offer.js';
import { askIfStopped } from './stopped.js';

/** Brings plans, their items and their cards into line with their steps. Any process can safely repeat it. */
export function advancePlans(store: Store): void {
  store.write(() => {
    const items = itemsWithOpenPlans(store);
    // A step's own plan comes before the plan that the step is in. Stopping goes down, and closing goes up.
    for (const progress of progressOf(store, items.toReversed())) stopStepsIfClosed(store, progress);
    for (const progress of progressOf(store, items)) closeIfLanded(store, progress);
    redirectDependants(store);
    offerPlans(store);
    const asked = openCards(store).flatMap((card) => stoppedPlanCard.payloadOf(card)?.item ?? []);
    for (const progress of progressOf(store, new Set([...items, ...asked]))) askIfStopped(store, progress);
  });
}

/** Each plan is read only when its turn comes, so that it shows what was done to those before it. */
function* progressOf(store: Store, items: Iterable<string>): Generator<PlanProgress> {
  for (const item of items) {
    const progress = planProgress(store, item);
    if (progress) yield progress;
  }
}

/** Steps follow their item when it is closed, dropped or parked. A change that could be merged is still offered. */
function stopStepsIfClosed(store: Store, { parent, steps }: PlanProgress): void {
  if (parent.state === 'open') return;
  for (const { item, commission } of steps) {
    const wasReopened = item.movedBy === 'author' && (item.movedAt ?? 0) >= (parent.movedAt ?? 0);
    if (item.state !== 'open' || wasReopened || awaitsMerge(store, commission)) continue;
    for (const { id, state } of commissionsOf(store, item.id))
      if (PENDING_STATES.includes(state) || state === 'failed' || state === 'unverified')
        cancelCommission(store, id, `it is a step of ${parent.id}, which is ${parent.state}`);
    moveItem(store, item, parent.state === 'parked' ? 'parked' : 'dropped', 'ruling');
  }
}

function closeIfLanded(store: Store, { parent, planner, steps, leavesOut }: PlanProgress): void {
  if (parent.state !== 'open') return;
  const landed = steps.filter(({ state }) => state === 'landed');
  for (const { number, item, status } of landed) {
    const text = `Step ${number} (${item.id}): ${status}`;
    addSignal(store, { item: parent.id, kind: 'verdict', at: item.movedAt ?? 0, text, closes: false });
  }
  if (landed.length < steps.length || leavesOut !== null || hasOtherWork(store, parent.id)) return;
  // A plan closes its item once, so that the author can open it again.
  const text = `Every step of the plan of ${planner} has landed`;
  if (signalsOf(store, parent.id).some((signal) => signal.text === text)) return;
  addSignal(store, { item: parent.id, kind: 'verdict', at: store.clock.now(), text, closes: false });
  moveItem(store, parent, 'done', landed.some(({ item }) => item.movedBy === 'merge') ? 'merge' : 'gate');
}

function hasOtherWork(store: Store, item: string): boolean {
  if (activePlanner(store, item)) return true;
  return commissionsOf(store, item).some((other) => PENDING_STATES.includes(other.state) || awaitsMerge(store, other));
}
