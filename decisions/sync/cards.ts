import type { Question } from '../../core/records/card.js';
import { openCards } from '../../store/cards.js';
import type { Store } from '../../store/store.js';
import { openCard, withdrawCard } from '../cards.js';
import { arrivalsCard } from '../kinds/arrivals.js';
import { disagreementCard } from '../kinds/disagreement.js';
import { applyArrivals, choiceOf, currentPlan, outcomeOf } from './apply.js';
import type { Arrival, SyncPlan } from './plan.js';

/** What does not fit is asked once these cards are answered. A card of grants is short enough never to be folded. */
const MOST = { rulings: 50, grants: 5, disagreements: 5 };

export interface SyncStanding extends Pick<SyncPlan, 'unknownItems'> {
  /** The open cards. */
  cards: string[];
  /** The permissions that ended here, because another clone took them back. */
  ended: string[];
}

/**
 * Applies what needs no answer, and puts the rest on cards. A card is replaced and never reworded, so nothing joins it
 * between being read and being answered.
 */
export function refreshSyncCards(store: Store): SyncStanding {
  const ended: string[] = [];
  let plan = currentPlan(store);
  while (plan.harmless.length > 0) {
    ended.push(...applyArrivals(store, plan.harmless).ended);
    plan = currentPlan(store);
  }
  const wanted = questionsFor(store, plan);
  const open = openCards(store).filter((card) => arrivalsCard.payloadOf(card) ?? disagreementCard.payloadOf(card));
  for (const { id, subject } of open) {
    if (!wanted.some((question) => question.subject === subject))
      withdrawCard(store, id, 'the rulings that it asked about have changed');
  }
  const cards = wanted.map(
    (question) => open.find(({ subject }) => subject === question.subject)?.id ?? openCard(store, question),
  );
  return { cards, ended, unknownItems: plan.unknownItems };
}

function questionsFor(store: Store, { toAccept, disagreements }: SyncPlan): Question[] {
  const grants = toAccept.filter(widensWhatRuns).slice(0, MOST.grants);
  const rulings = toAccept.filter((arrival) => !widensWhatRuns(arrival)).slice(0, MOST.rulings);
  return [
    ...(rulings.length > 0 ? [arrivalsCard.ask(rulings, false)] : []),
    ...(grants.length > 0 ? [arrivalsCard.ask(grants, true)] : []),
    ...disagreements
      .slice(0, MOST.disagreements)
      .map((entries) => disagreementCard.ask(entries, (side) => outcomeOf(store, choiceOf(side, entries)))),
  ];
}

/** These get a card of their own, so that they do not pass unread among many. */
function widensWhatRuns({ entries: [{ ruling }], ends }: Arrival): boolean {
  const liftsRestriction = ends.some((ended) => ended.ruling?.provision?.decision === 'deny' || ended.ruling?.probe);
  return liftsRestriction || ruling?.provision?.decision === 'allow' || Boolean(ruling?.probe?.check);
}
