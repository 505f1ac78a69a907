import { DAY } from '../core/duration.js';
import type { Card, Move, Ruling } from '../core/records/card.js';
import type { EventOf } from '../core/records/event.js';
import type { Item, ItemState } from '../core/records/item.js';
import { moveItem } from '../registry/items.js';
import { getCard } from '../store/cards.js';
import { setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { isCarded, settleFindings } from '../store/findings.js';
import { getItem } from '../store/items.js';
import { markEnacted, unenactedRulings } from '../store/rulings.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';

/** How long an item that the author chose to leave open is not asked about again. */
export const KEPT_FOR: number = 14 * DAY;

const STATE_AFTER: Partial<Record<Move, ItemState>> = { close: 'done', park: 'parked', drop: 'dropped' };

export type Enactment = Omit<EventOf<'ruling.enacted'>, 'id' | 'at'>;

/** Carries out every ruling that has not been. Safe to repeat, and from any process. */
export function enactRulings(store: Store): Enactment[] {
  if (unenactedRulings(store).length === 0) return [];
  return store.write(() =>
    unenactedRulings(store).map((ruling) => {
      const card = getCard(store, ruling.card);
      const moved = card.rows.filter(({ item }) => enactOnItem(store, ruling, card, getItem(store, item))).length;
      if (card.blocks !== null) release(store, ruling, card.blocks);
      markEnacted(store, ruling.id);
      const { id, move } = ruling;
      const left = card.rows.length - moved;
      const enactment: Enactment = { type: 'ruling.enacted', ruling: id, card: card.id, move, moved, left };
      record(store, enactment);
      return enactment;
    }),
  );
}

/** Every answer is a signal on every row. Returns whether the item also changed state. */
function enactOnItem(store: Store, ruling: Ruling, card: Card, item: Item): boolean {
  if (item.state !== 'open') return false;
  const leftOut = ruling.except.includes(item.id);
  const said = leftOut ? `Left out of the answer to ${card.id}` : `Answered ${card.id}: ${ruling.choice}`;
  const text = ruling.note ? `${said} (${ruling.note})` : said;
  // A row that came back to life after the card was written is no longer what the author was told it was.
  const revived = card.origin === 'drain' && !isCarded(store, item.id, card.id);
  addSignal(store, { item: item.id, kind: 'answer', at: ruling.at, text, closes: false });

  const to = ruling.move && !leftOut && !revived ? STATE_AFTER[ruling.move] : undefined;
  if (to) return moveItem(store, item, to, 'ruling');
  settleFindings(store, item.id, ruling.at + KEPT_FOR);
  return false;
}

/** Only a plain "retry" runs the work again. */
function release(store: Store, ruling: Ruling, commission: string): void {
  if (ruling.move === 'retry') {
    setCommissionState(store, commission, 'queued');
    record(store, { type: 'commission.requeued', commission });
  } else {
    setCommissionState(store, commission, 'cancelled');
    record(store, { type: 'commission.cancelled', commission, cause: `you answered ${ruling.card}` });
  }
}
