import type { SeatSettings } from '../../core/config/seats.js';
import {
  applyStandInReply,
  cardsForStandIn,
  leaveCard,
  standInRequest,
  whyLeftToAuthor,
} from '../../decisions/stand-in.js';
import { liveMandate } from '../../store/mandates.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { askLeaseModel, usableLeaseSeat } from '../budget/lease-call.js';

export function hasCardsForStandIn(store: Store, settings: SeatSettings): boolean {
  const mandate = liveMandate(store);
  return mandate !== null && cardsForStandIn(store, mandate).length > 0 && usableLeaseSeat(store, settings) !== null;
}

/** Handles each card under the mandate once. Rules leave most cards to the author, with no model call. */
export async function standIn(store: LeasedStore, settings: SeatSettings, signal: AbortSignal): Promise<void> {
  for (;;) {
    const mandate = liveMandate(store);
    const [card] = mandate ? cardsForStandIn(store, mandate) : [];
    if (signal.aborted || !mandate || !card || !usableLeaseSeat(store, settings)) return;
    const cause = whyLeftToAuthor(store, card);
    if (cause !== null) {
      leaveCard(store, mandate, card, cause);
      continue;
    }
    const call = await askLeaseModel(store, settings, 'stand-in', standInRequest(store, card), signal);
    if (signal.aborted) return;
    if (call.kind === 'served') applyStandInReply(store, mandate, card, call.reply);
    else leaveCard(store, mandate, card, call.cause);
  }
}
