import { itemsOn } from '../../core/records/card.js';
import { PENDING_STATES } from '../../core/records/commission.js';
import { sha256 } from '../../core/text/text.js';
import { awaitsMerge } from '../../decisions/awaiting-merge.js';
import { cardRules } from '../../decisions/card-rules.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { stoppedPlanCard } from '../../decisions/kinds/stopped-plan.js';
import { activePlanner, type PlanProgress, planProgress } from '../../decisions/plans/progress.js';
import { cancelCommission } from '../../decisions/work.js';
import { moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn, openCards } from '../../store/cards.js';
import { commissionsOf } from '../../store/commissions.js';
import { itemsWithOpenPlans } from '../../store/plans.js';
import { addSignal, signalsOf } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { redirectDependants } from './dependants.js';
import { offerPlans } from './offer.js';

/** Brings plans, their items and their cards into line with their steps. Any process can safely repeat it. */
export function advancePlans(store: Store): void {
  // A step's own plan is newer than the plan that the step is in. Stopping goes down, and closing goes up.
  for (const progress of progressOf(store, itemsWithOpenPlans(store).reverse())) stopStepsIfClosed(store, progress);
  const open = itemsWithOpenPlans(store);
  for (const progress of progressOf(store, open)) closeIfLanded(store, progress);
  redirectDependants(store);
  offerPlans(store);

  const asking = openCards(store).flatMap((card) => {
    const item = stoppedPlanCard.payloadOf(card)?.item;
    return item ? { card, item } : [];
  });
  for (const progress of progressOf(store, new Set([...open, ...asking.map(({ item }) => item)]))) {
    const subject = hasStopped(store, progress) ? stoppedSubject(store, progress) : null;
    for (const { card, item } of asking)
      if (item === progress.parent.id && card.subject !== subject)
        withdrawCard(store, card.id, 'its plan has moved on');
    if (subject && (lastCardOn(store, subject)?.state ?? 'withdrawn') === 'withdrawn')
      openCard(store, stoppedPlanCard.ask(store, subject, progress));
  }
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

function landedSignal({ planner }: PlanProgress): string {
  return `Every step of the plan of ${planner} has landed`;
}

function closeIfLanded(store: Store, progress: PlanProgress): void {
  const { parent, steps, leavesOut } = progress;
  if (parent.state !== 'open') return;
  const landed = steps.filter(({ state }) => state === 'landed');
  for (const { number, item, status } of landed) {
    const text = `Step ${number} (${item.id}): ${status}`;
    addSignal(store, { item: parent.id, kind: 'verdict', at: item.movedAt ?? 0, text, closes: false });
  }
  if (landed.length < steps.length || leavesOut !== null || hasOtherWork(store, parent.id)) return;
  // A plan closes its item once, so that the author can open it again.
  const text = landedSignal(progress);
  if (signalsOf(store, parent.id).some((signal) => signal.text === text)) return;
  addSignal(store, { item: parent.id, kind: 'verdict', at: store.clock.now(), text, closes: false });
  moveItem(store, parent, 'done', landed.some(({ item }) => item.movedBy === 'merge') ? 'merge' : 'gate');
}

function hasOtherWork(store: Store, item: string): boolean {
  if (activePlanner(store, item)) return true;
  return commissionsOf(store, item).some((other) => PENDING_STATES.includes(other.state) || awaitsMerge(store, other));
}

/** Whether nothing will finish the item, and no other card asks what to do about that. */
function hasStopped(store: Store, { parent, steps, leavesOut }: PlanProgress): boolean {
  const stopped = steps.filter(({ state }) => state === 'stopped').map(({ item }) => item.id);
  // A step's own change can tick the item in its tracker, so a tracker's word is put to the author.
  if (parent.state !== 'open') return parent.movedBy === 'source' && stopped.length > 0;
  if (steps.some(({ state }) => state === 'under-way') || activePlanner(store, parent.id)) return false;
  if (commissionsOf(store, parent.id).some(({ state }) => PENDING_STATES.includes(state))) return false;
  const isAsked = openCards(store).some(
    (card) => !cardRules(card).isFromSweep && itemsOn(card).some((item) => stopped.includes(item)),
  );
  return !isAsked && (stopped.length > 0 || leavesOut !== null);
}

/** The question is asked once for each way that the plan stands. */
function stoppedSubject(store: Store, { parent, plan, steps }: PlanProgress): string {
  const standing = steps.map(({ commission: { id }, status }) => [id, attemptsOf(store, id).length, status]);
  const commissions = commissionsOf(store, parent.id).length;
  const digest = sha256(JSON.stringify([parent.state, parent.movedAt, commissions, standing])).slice(0, 16);
  return `stopped-plan/${plan}/${digest}`;
}
