import type { SeatSettings } from '../../core/config/seats.js';
import { itemsOn } from '../../core/records/card.js';
import { type Commission, isDiagnosisOrTrial } from '../../core/records/commission.js';
import { openCard, withdrawCard } from '../../decisions/cards.js';
import { isUnsettledChore } from '../../decisions/chores.js';
import { verdictCard, verdictSubject } from '../../decisions/kinds/verdict.js';
import type { JudgedAttempt } from '../../decisions/unpassed-work.js';
import { openCardOn, openCards } from '../../store/cards.js';
import { commissionsOf } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { getSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { queuedBehind } from '../dispatch/dependencies.js';
import { hasModelToRevise } from '../dispatch/revising-seat.js';
import { canBeOffered } from '../merge/card.js';

/** Opens a card for work that did not pass, unless the author hears of it in another way. */
export function askAboutVerdict(
  store: Store,
  settings: SeatSettings,
  commission: Commission,
  attempt: JudgedAttempt,
  needsAuthor: boolean,
): void {
  // A change that could be merged is asked about on its own card, and a chore that fails is a finding about its job.
  if (isDiagnosisOrTrial(commission) || canBeOffered(attempt) || isUnsettledChore(store, commission)) return;
  const isRoutine = !needsAuthor && attempt.order.revision === undefined;
  // The card that holds up what depends on the work shows the same.
  if (isRoutine && (isJobsRun(store, commission) || queuedBehind(store, commission.id).length > 0)) return;
  const hasModel = hasModelToRevise(settings, commission);
  openCard(store, verdictCard.ask(store, commission, attempt, { isRoutine, hasModel }));
}

/** A job's failures are one finding, however many runs fail. */
function isJobsRun(store: Store, { origin, dedupeKey }: Commission): boolean {
  return origin === 'job' && dedupeKey !== null && getSlot(store, dedupeKey).state === 'running';
}

/** An agent that submits until its work passes must not leave a card for each try. */
export function withdrawCardsOfEarlierSubmissions(store: Store, { id, item, origin }: Commission): void {
  if (origin !== 'submitted') return;
  for (const earlier of commissionsOf(store, item)) {
    const card = earlier.id !== id && earlier.origin === 'submitted' && openCardOn(store, verdictSubject(earlier.id));
    if (card) withdrawCard(store, card.id, `${id} was submitted in its place`);
  }
}

/** Work on an item that is done or dropped could not be tried again, so its card needs no answer. */
export function withdrawCardsOfClosedItems(store: Store): void {
  for (const card of openCards(store)) {
    const [item] = verdictCard.payloadOf(card) ? itemsOn(card) : [];
    const state = item && getItem(store, item).state;
    if (state === 'done' || state === 'dropped') withdrawCard(store, card.id, `its item, ${item}, is ${state}`);
  }
}
