import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../../core/text/text.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { planCard } from '../../decisions/kinds/plan.js';
import { isPlanDecided, proposalSubject } from '../../decisions/plans/progress.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { lastCardOn } from '../../store/cards.js';
import { getItem } from '../../store/items.js';
import { passedPlanners } from '../../store/plans.js';
import type { Store } from '../../store/store.js';

/** Keeps one card open for each valid plan of an open item, until the author has decided about it. */
export function offerPlans(store: Store): void {
  for (const planner of passedPlanners(store)) {
    const attempt = standingAttemptOf(store, planner);
    if (!attempt || isPlanDecided(store, attempt.id)) continue;
    const last = lastCardOn(store, proposalSubject(attempt.id));
    const { state, title, body } = getItem(store, attempt.order.item);
    const current = sha256(`${title}\n${body}`).slice(0, 16);
    const planned = (last && planCard.payloadOf(last)?.itemTexts.planned) ?? current;
    const question = state === 'open' ? planCard.ask(store, attempt, { planned, current }) : null;
    // A card is replaced and never reworded, so that a tap only accepts what the author read.
    if (last?.state === 'open') {
      if (isDeepStrictEqual(last.payload, question?.payload)) continue;
      withdrawCard(store, last.id, question ? 'its item was edited' : `its item is ${state}`);
    }
    if (question) openCard(store, question);
  }
}
