import type { Card } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import { type Commission, capOf } from '../core/records/commission.js';
import type { Ruling } from '../core/records/ruling.js';
import { clip } from '../core/text/text.js';
import { listOf, pluralize } from '../core/text/words.js';
import { setCardState } from '../store/cards.js';
import { getCommission, setCap } from '../store/commissions.js';
import { record } from '../store/events.js';
import type { Store } from '../store/store.js';
import { withConsequences } from '../store/watch-rows.js';
import type { WorkActions } from './card-kind.js';
import { cardRules } from './card-rules.js';
import { dependencySubject } from './kinds/work.js';
import { reviseCommission, sayGiven } from './revise.js';
import { applyRules } from './rules.js';
import type { EnactResult } from './rulings.js';
import { recordEnactment, signalAnswer } from './rulings.js';
import { answerArrivals, answerDisagreement } from './sync/answers.js';
import { undoRevision } from './undo-revision.js';
import { cancelCommission, resumeWith } from './work.js';

/** Marks a card as answered, and lets its kind carry out the ruling. What that changes is recorded, for undo. */
export function closeCardWithRuling(store: Store, card: Card, ruling: Ruling): void {
  const { id, choice, move, warrant, supersedes } = ruling;
  const rules = cardRules(card);
  withConsequences(store, id, () => {
    setCardState(store, card.id, 'answered');
    record(store, { type: 'card.answered', card: card.id, ruling: id, choice: clip(choice, 200), by: warrant });
    // A sweep's card gives each row its own signal, since the answer may leave some out.
    if (!rules.isFromSweep) for (const item of itemsOn(card)) signalAnswer(store, ruling, item);
    const done = rules.enact({ store, ruling, move, work: workActions(store, card, ruling) });
    const did = supersedes ? `${done.did} It takes the place of ${supersedes}.` : done.did;
    recordEnactment(store, ruling, { ...done, did });
    if (ruling.provision || supersedes) applyRules(store);
  });
}

function workActions(store: Store, card: Card, ruling: Ruling): WorkActions {
  const waitingOnCard = (): Commission[] => {
    const { states } = cardRules(card).staysWhile;
    return card.blocks.map((id) => getCommission(store, id)).filter(({ state }) => states.includes(state));
  };
  return {
    resumeWaiting() {
      const waiting = waitingOnCard();
      const doublesCap = ruling.move === 'double';
      const withDependencies = card.subject.startsWith(dependencySubject(''));
      for (const commission of waiting) {
        const { id, terms } = commission;
        const cap = capOf(terms);
        if (doublesCap && cap !== null) setCap(store, id, 2 * cap);
        resumeWith(store, commission, card.question, ruling, withDependencies);
      }
      return sayNewState(waiting, doublesCap ? 'back in line, with twice the cap' : 'back in line');
    },
    endWaiting() {
      const waiting = waitingOnCard();
      const unjudged = waiting.filter(({ state }) => state === 'waiting');
      for (const { id } of unjudged) cancelCommission(store, id, `you answered ${card.id}`);
      return sayNewState(waiting, unjudged.length > 0 ? 'cancelled' : 'left as it stands');
    },
    resume: (id) => resumeWith(store, getCommission(store, id), card.question, ruling),
    revise(id, shown) {
      const from = reviseCommission(store, id, { note: ruling.note, run: null }, shown);
      const start = from ? `revised from ${from}` : 'done afresh';
      return { did: `${id} is back in line, to be ${start} with ${sayGiven(getCommission(store, id))}.` };
    },
    answerArrivals: (answers) => answerArrivals(store, answers),
    answerDisagreement: (subject, side) => answerDisagreement(store, subject, side),
    undoRevision: (id) => ({ did: undoRevision(store, id) }),
    cancel: (id, cause) => cancelCommission(store, id, cause),
  };
}

function sayNewState(commissions: readonly Commission[], newState: string): EnactResult {
  if (commissions.length === 0) return { did: 'No work was waiting on it any longer.' };
  return {
    did: `${listOf(commissions.map(({ id }) => id))} ${pluralize(commissions.length, 'is', 'are')} ${newState}.`,
  };
}
