import { PENDING_STATES } from '../core/records/commission.js';
import type { Ruling } from '../core/records/ruling.js';
import { listOf, pluralize, someOf } from '../core/text/words.js';
import { isYes } from '../decisions/subject.js';
import { attemptsOf } from '../store/attempts.js';
import { getCard } from '../store/cards.js';
import { commissionsOf, getCommission } from '../store/commissions.js';
import { consequencesOf } from '../store/consequences.js';
import { getItem } from '../store/items.js';
import { pendingMerges } from '../store/merges.js';
import { listRulings } from '../store/rulings.js';
import { signalsOf } from '../store/signals.js';
import type { Store } from '../store/store.js';
import type { Approval } from './inputs.js';

/** The store applies every answer at once. Returns the approvals that still need something more to happen. */
export function pendingApprovals(store: Store): Approval[] {
  const merges = pendingMerges(store);
  return listRulings(store).flatMap((ruling) => {
    if (ruling.end || ruling.warrant === 'inferred') return [];
    const merge = merges.find((ordered) => ordered.ruling === ruling.id);
    const pending = merge
      ? `${merge.commission} is still not merged`
      : (sayUnstarted(store, ruling) ?? sayUntouched(store, ruling));
    return pending === null ? [] : { ruling, pending };
  });
}

function sayUnstarted(store: Store, { id, at }: Ruling): string | null {
  const waiting = consequencesOf(store, id, 'commission').filter(
    ({ subject }) =>
      getCommission(store, subject).state === 'queued' &&
      attemptsOf(store, subject).every(({ order }) => order.at < at),
  );
  if (waiting.length === 0) return null;
  const ids = waiting.map(({ subject }) => subject);
  return `${someOf(ids, 3)} ${pluralize(waiting.length, 'has', 'have')} not been started`;
}

/** Covers a yes to a question that blocked no work. Steward does not act on such an answer, so a person must. */
function sayUntouched(store: Store, { card, choice, items, at, settles }: Ruling): string | null {
  if (card === null || settles.length === 0 || !isYes(choice) || getCard(store, card).blocks.length > 0) return null;
  const untouched = items.filter(
    (item) =>
      getItem(store, item).state === 'open' &&
      signalsOf(store, item).every((signal) => signal.at <= at) &&
      commissionsOf(store, item).every(({ createdAt, state }) => createdAt < at && !PENDING_STATES.includes(state)),
  );
  return untouched.length > 0 ? `nothing has happened to ${listOf(untouched)} since` : null;
}
