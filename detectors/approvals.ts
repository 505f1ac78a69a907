import { PENDING_STATES } from '../core/records/commission.js';
import type { Ruling } from '../core/records/ruling.js';
import { agree, listOf, someOf } from '../core/text/words.js';
import { isAssent } from '../decisions/subject.js';
import { attemptsOf } from '../store/attempts.js';
import { getCard } from '../store/cards.js';
import { commissionsOf, getCommission } from '../store/commissions.js';
import { consequencesOf } from '../store/enactments.js';
import { getItem } from '../store/items.js';
import { mergesInHand } from '../store/merges.js';
import { listRulings } from '../store/rulings.js';
import { signalsOf } from '../store/signals.js';
import type { Store } from '../store/store.js';
import type { Approval } from './inputs.js';

/** Every answer is enacted at once, as far as the store goes. These are the ones that then need something more to happen. */
export function pendingApprovals(store: Store): Approval[] {
  const merges = mergesInHand(store);
  return listRulings(store).flatMap((ruling) => {
    if (ruling.end || ruling.warrant === 'inferred') return [];
    const merge = merges.find((ordered) => ordered.ruling === ruling.id);
    const pending = merge
      ? `${merge.commission} is still not merged`
      : (unstarted(store, ruling) ?? unmoved(store, ruling));
    return pending === null ? [] : { ruling, pending };
  });
}

function unstarted(store: Store, { id, at }: Ruling): string | null {
  const waiting = consequencesOf(store, id).filter(
    ({ kind, subject }) =>
      kind === 'commission' &&
      getCommission(store, subject).state === 'queued' &&
      attemptsOf(store, subject).every(({ order }) => order.at < at),
  );
  return waiting.length > 0
    ? `${someOf(
        waiting.map(({ subject }) => subject),
        3,
      )} ${agree(waiting.length, 'has', 'have')} not been started`
    : null;
}

/** A yes to a question that no work waited on. Nothing acts on it unless somebody does. */
function unmoved(store: Store, { card, choice, items, at, settles }: Ruling): string | null {
  if (card === null || settles.length === 0 || !isAssent(choice) || getCard(store, card).blocks.length > 0) return null;
  const still = items.filter(
    (item) =>
      getItem(store, item).state === 'open' &&
      signalsOf(store, item).every((signal) => signal.at <= at) &&
      commissionsOf(store, item).every(({ createdAt, state }) => createdAt < at && !PENDING_STATES.includes(state)),
  );
  return still.length > 0 ? `nothing has happened to ${listOf(still)} since` : null;
}
