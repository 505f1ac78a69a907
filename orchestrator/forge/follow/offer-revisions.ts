import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../../core/config/schema.js';
import type { Question } from '../../../core/records/card.js';
import { cardRules } from '../../../decisions/card-rules.js';
import { openCard, withdrawCard } from '../../../decisions/cards.js';
import { pullRequestCard } from '../../../decisions/kinds/pull-request.js';
import { type WaitingPullRequest, waitingPullRequests } from '../../../decisions/pull-requests/waiting.js';
import { lastCardOn, openCards } from '../../../store/cards.js';
import { getItem } from '../../../store/items.js';
import { isBeingMerged } from '../../../store/merges.js';
import { setWaitsOn } from '../../../store/pull-request-readings.js';
import type { Store } from '../../../store/store.js';
import { whyNoSeat } from '../../budget/admission.js';

/** Keeps one card open for each pull request that has feedback to decide about, and notes whom each waits on. */
export function offerRevisions(store: Store, config: Config): void {
  store.write(() => {
    const waiting = waitingPullRequests(store);
    const questions = waiting.flatMap((each) => questionFor(store, config, each) ?? []);
    for (const card of openCards(store).filter((open) => pullRequestCard.payloadOf(open))) {
      const question = questions.find(({ subject }) => subject === card.subject);
      // A card is replaced and never reworded, so that a tap gives a model only what the author read.
      if (!question) withdrawCard(store, card.id, 'its cause is gone');
      else if (!isDeepStrictEqual(card.payload, question.payload))
        withdrawCard(store, card.id, 'the pull request has changed');
    }
    for (const question of questions) {
      const last = lastCardOn(store, question.subject);
      const isAsked = last?.state === 'open' || last?.state === 'retracted';
      if (!isAsked || !isDeepStrictEqual(last.payload, question.payload)) openCard(store, question);
    }
    for (const { pullRequest, wait } of waiting) {
      const { commission, waitsOn, pushedAt } = pullRequest;
      if (wait.on === 'unknown' || wait.on === waitsOn) continue;
      setWaitsOn(store, commission, wait.on, waitsOn === null ? pushedAt : store.clock.now());
    }
  });
}

function questionFor(store: Store, config: Config, waiting: WaitingPullRequest): Question | null {
  const { commission, pullRequest, feedback, isLatestWork } = waiting;
  const { id, item, state, terms } = commission;
  if (feedback.undecided.length === 0 || !['passed', 'unverified', 'failed'].includes(state)) return null;
  if (getItem(store, item).state !== 'open' || isBeingMerged(store, id)) return null;
  // Newer work has a card of its own, whose `revise` takes the open feedback along. It cannot be pushed without
  // someone else's commits, though.
  const hasOtherCard = !isLatestWork && openCards(store).some((card) => cardRules(card).showsResultOf.includes(id));
  if (hasOtherCard && !feedback.shown.some(({ kind }) => kind === 'commits')) return null;
  const noSeat = whyNoSeat(config, terms.brief === null ? { ...terms, seat: null, model: null } : terms);
  const { shown, withheld } = feedback;
  return pullRequestCard.ask(store, { commission, pullRequest, feedback: shown, withheld, noSeat });
}
