import type { SeatSettings } from '../../core/config/seats.js';
import { cardsForStandIn, leaveCard, standInRequest, takeReply, whyLeft } from '../../decisions/stand-in.js';
import { liveMandate } from '../../store/mandates.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { askOwnModel, fitLeaseSeat } from '../budget/own-call.js';

export function hasCardsForStandIn(store: Store, settings: SeatSettings): boolean {
  const mandate = liveMandate(store);
  return mandate !== null && cardsForStandIn(store, mandate).length > 0 && fitLeaseSeat(store, settings) !== null;
}

/** Looks once at each card under the mandate. Most are left by rule, with no call. */
export async function standIn(store: LeasedStore, settings: SeatSettings, signal: AbortSignal): Promise<void> {
  for (;;) {
    const mandate = liveMandate(store);
    const [card] = mandate ? cardsForStandIn(store, mandate) : [];
    if (!mandate || !card || !fitLeaseSeat(store, settings)) return;
    const cause = whyLeft(store, card);
    const call =
      cause === null ? await askOwnModel(store, settings, 'stand-in', standInRequest(store, card), signal) : null;
    if (signal.aborted) return;
    if (call?.kind === 'served') takeReply(store, mandate, card, call.reply);
    else
      leaveCard(
        store,
        mandate,
        card,
        cause ??
          (call?.kind === 'failed' ? `its seat failed: ${call.rest.cause}` : 'its seat had no room for the call'),
      );
  }
}
