import { itemsOn } from '../../core/records/card.js';
import { PENDING_STATES } from '../../core/records/commission.js';
import { sha256 } from '../../core/text/text.js';
import { cardRules } from '../../decisions/card-rules.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { stoppedPlanCard } from '../../decisions/kinds/stopped-plan.js';
import { activePlanner, type PlanProgress } from '../../decisions/plans/progress.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn, openCards } from '../../store/cards.js';
import { commissionsOf } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';

/** Keeps a card open while a plan has stopped short of finishing its item, until the author has answered it. */
export function askIfStopped(store: Store, progress: PlanProgress): void {
  const subject = hasStopped(store, progress) ? stoppedSubject(store, progress) : null;
  for (const card of openCards(store)) {
    const isOutdated = stoppedPlanCard.payloadOf(card)?.item === progress.parent.id && card.subject !== subject;
    if (isOutdated) withdrawCard(store, card.id, 'its plan has moved on');
  }
  if (subject && (lastCardOn(store, subject)?.state ?? 'withdrawn') === 'withdrawn')
    openCard(store, stoppedPlanCard.ask(store, subject, progress));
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
