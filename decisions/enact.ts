import type { Offer } from '../core/records/action.js';
import type { Card, CardPayload } from '../core/records/card.js';
import { itemsOn } from '../core/records/card.js';
import type { Ruling } from '../core/records/ruling.js';
import { clip } from '../core/text/text.js';
import { agree, capital, listOf, several } from '../core/text/words.js';
import { sayDuration } from '../core/time/duration.js';
import { moveItem } from '../registry/items.js';
import { insertActionRun } from '../store/actions.js';
import { getAttempt } from '../store/attempts.js';
import { setCardState } from '../store/cards.js';
import { getCommission, setCap } from '../store/commissions.js';
import { record } from '../store/events.js';
import { haltedAt } from '../store/halt.js';
import { getItem } from '../store/items.js';
import { setPaused } from '../store/jobs.js';
import { insertMerge } from '../store/merges.js';
import { wakeSeat } from '../store/rests.js';
import { addSlot, slotsOf } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { KEPT_FOR } from './cards.js';
import { enactOnFindings, signalAnswer } from './kinds/findings.js';
import { enactOnFollowUps } from './kinds/follow-ups.js';
import { applyRules } from './rules.js';
import { type Done, recordEnactment } from './rulings.js';
import { cancelCommission, dependencySubject, resumeWith, waitsOn } from './work.js';

/** Marks a card as answered, and carries the ruling out. A merge or an action is only put in hand here. */
export function closeWith(store: Store, card: Card, ruling: Ruling): void {
  const { id, choice, warrant } = ruling;
  setCardState(store, card.id, 'answered');
  record(store, { type: 'card.answered', card: card.id, ruling: id, choice: clip(choice, 200), by: warrant });
  if (card.payload.kind !== 'findings') for (const item of itemsOn(card)) signalAnswer(store, ruling, item);
  const done = enact(store, card, ruling);
  recordEnactment(
    store,
    ruling,
    ruling.supersedes ? { ...done, did: `${done.did} It takes the place of ${ruling.supersedes}.` } : done,
  );
  if (ruling.provision || ruling.supersedes) applyRules(store);
}

function enact(store: Store, card: Card, ruling: Ruling): Done {
  const { payload } = card;
  const { move } = ruling;
  switch (payload.kind) {
    case 'findings':
      return enactOnFindings(store, { ...card, payload }, ruling);
    case 'question':
      return card.blocks.length > 0
        ? enactOnWork(store, card, ruling, move !== 'cancel')
        : { did: 'It goes into briefs from now on, and is not asked again.' };
    case 'follow-ups':
      return enactOnFollowUps(store, card, ruling);
    case 'work':
    case 'verdict':
      if (move === 'close') return closeItemsOn(store, card);
      return enactOnWork(store, card, ruling, move === 'retry' || move === 'double');
    case 'effect':
      if (payload.act.commission === null) return enactOnJob(store, payload.act.job ?? '', ruling);
      // A model can be told to do without. Work whose terms declare the effect cannot.
      return enactOnWork(store, card, ruling, ruling.provision?.decision === 'allow' || payload.act.how === 'sought');
    case 'lesson':
      return {
        did: ruling.stands
          ? 'It goes into briefs from now on, and its check-backs will say whether the failure recurs.'
          : 'No ruling was made of it, and it is not asked again.',
      };
    case 'seat':
      if (move === 'retry') wakeSeat(store, payload.seat);
      return {
        did:
          move === 'retry'
            ? 'The seat is tried as soon as there is work for it.'
            : `It is not asked about again for ${sayDuration(KEPT_FOR)}.`,
      };
    case 'job':
      if (move === 'pause') setPaused(store, payload.job, true);
      return {
        did:
          move === 'pause'
            ? `${payload.job} is paused.`
            : `It goes on being refused, and is not asked about again for ${sayDuration(KEPT_FOR)}.`,
      };
    case 'merge':
      return enactOnChange(store, card, payload, ruling);
    case 'action':
      return enactOnOffers(store, payload.offers, ruling);
  }
}

function closeItemsOn(store: Store, card: Card): Done {
  const items = itemsOn(card);
  for (const item of items) moveItem(store, getItem(store, item), 'done', 'ruling');
  return { did: `${listOf(items)} is done, on your word. "steward item reopen ID" undoes that.` };
}

function enactOnWork(store: Store, card: Card, ruling: Ruling, goesOn: boolean): Done {
  const waiting = card.blocks.map((id) => getCommission(store, id)).filter((commission) => waitsOn(commission, card));
  for (const commission of waiting) {
    const { id, state, terms } = commission;
    if (ruling.move === 'double' && terms.cap !== null) setCap(store, id, 2 * terms.cap);
    if (goesOn) resumeWith(store, commission, card.question, ruling, card.subject.startsWith(dependencySubject('')));
    else if (state === 'waiting') cancelCommission(store, id, `you answered ${card.id}`);
  }
  if (waiting.length === 0) return { did: 'No work was waiting on it any longer.' };
  const fate = goesOn ? 'back in line' : card.payload.kind === 'verdict' ? 'left as it stands' : 'cancelled';
  const cap = ruling.move === 'double' ? ', with twice the cap' : '';
  return { did: `${listOf(waiting.map(({ id }) => id))} ${agree(waiting.length, 'is', 'are')} ${fate}${cap}.` };
}

/** The slot that was passed over for want of the grant is made up. */
function enactOnJob(store: Store, job: string, { provision }: Ruling): Done {
  if (provision?.decision !== 'allow') return { did: `${job} is refused each time that it is due.` };
  const [last] = slotsOf(store, job, 1);
  if (last?.origin !== 'schedule' || last.state !== 'skipped' || haltedAt(store) !== null)
    return { did: `${job} can run now.` };
  addSlot(store, { job, at: store.clock.now(), origin: 'manual', late: false });
  return { did: `${job} is in line, to make up the run that it missed.` };
}

function enactOnChange(
  store: Store,
  card: Card,
  { commission: id, attempt, publish }: Extract<CardPayload, { kind: 'merge' }>,
  ruling: Ruling,
): Done {
  const { move } = ruling;
  const isUnverified = getCommission(store, id).state === 'unverified';
  if (move === 'merge') return orderMerge(store, ruling, id, attempt, isUnverified);
  if (move === 'publish' && publish) return enactOnOffers(store, [publish], ruling);
  if (move === 'retry') {
    resumeWith(store, getCommission(store, id), card.question, ruling);
    return { did: `${id} is back in line, to be done afresh.` };
  }
  if (move === 'no') cancelCommission(store, id, `you declined it, on ${card.id}`);
  if (move === 'no')
    return { did: `Nothing was merged, and ${id} is cancelled. Its branch is kept, and its item stays open.` };
  return {
    did: `Nothing was merged. It stays on its branch until you run "steward commission merge ${id}${isUnverified ? ' --force' : ''}".`,
  };
}

export function orderMerge(store: Store, ruling: Ruling, commission: string, attempt: string, forced: boolean): Done {
  const { order } = getAttempt(store, attempt);
  const branch = order.for === 'commission' && order.base.kind === 'git' ? order.base.branch : '';
  return {
    did: `${insertMerge(store, { commission, attempt, ruling: ruling.id, forced, branch }).id} was put in hand.`,
  };
}

function enactOnOffers(store: Store, offers: readonly Offer[], { id, move, except }: Ruling): Done {
  const tapped = move === 'run' || move === 'publish' ? offers.filter(({ item }) => !except.includes(item)) : [];
  for (const offer of tapped) insertActionRun(store, id, offer);
  return {
    did: tapped[0]
      ? `${capital(several(tapped.length, 'run'))} of ${tapped[0].action} ${agree(tapped.length, 'was', 'were')} put in hand.`
      : 'Nothing was run.',
  };
}
