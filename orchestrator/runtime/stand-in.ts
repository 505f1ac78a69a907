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
import { askLeaseModel, usableLeaseSeat } from '../budget/seat-call.js';

export function hasCardsForStandIn(store: Store, settings: SeatSettings): boolean {
  const mandate = liveMandate(store);
  return mandate !== null && cardsForStandIn(store, mandate).length > 0 && usableLeaseSeat(store, settings) !== null;
}

/** Handles each card under the mandate once. Rules leave most cards to the author, with no model call. */
export async function standIn(store: LeasedStore, settings: SeatSettings, signal: AbortSignal): Promise<void> {
  for (;;) {
    const mandate = liveMandate(store);
    const [card] = mandate ? cardsForStandIn(store, mandate) : [];
    if (!mandate || !card || !usableLeaseSeat(store, settings)) return;
    const cause = whyLeftToAuthor(store, card);
    const call =
      cause === null ? await askLeaseModel(store, settings, 'stand-in', standInRequest(store, card), signal) : null;
    if (signal.aborted) return;
    if (call?.kind === 'served') applyStandInReply(store, mandate, card, call.reply);
    else {
      const callFault =
        call?.kind === 'failed' ? `its seat failed: ${call.rest.cause}` : 'its seat had no room for the call';
      leaveCard(store, mandate, card, cause ?? callFault);
    }
  }
}
