import { DAY } from '../core/duration.js';
import type { Card, Move, Ruling } from '../core/records/card.js';
import { PENDING_STATES } from '../core/records/commission.js';
import type { EventOf } from '../core/records/event.js';
import type { Item, ItemState } from '../core/records/item.js';
import { moveItem } from '../registry/items.js';
import { getCard } from '../store/cards.js';
import { commissionsOf, getCommission, setSequel } from '../store/commissions.js';
import { record } from '../store/events.js';
import { cardedSince, settleFindings } from '../store/findings.js';
import { getItem } from '../store/items.js';
import { wakeSeat } from '../store/rests.js';
import { markEnacted, unenactedRulings } from '../store/rulings.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';
import { seatSubject } from './cards.js';
import { cancelCommission, requeueCommission, waitsOn } from './work.js';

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
      for (const commission of card.blocks) release(store, ruling, card, commission);
      if (card.origin === 'seat' && ruling.move === 'retry')
        wakeSeat(store, card.subject.slice(seatSubject('').length));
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
  const revived = card.origin === 'drain' && hasRevived(store, item, card);
  addSignal(store, { item: item.id, kind: 'answer', at: ruling.at, text, closes: false });

  const to = ruling.move && !leftOut && !revived ? STATE_AFTER[ruling.move] : undefined;
  if (to) return moveItem(store, item, to, 'ruling');
  settleFindings(store, item.id, ruling.at + KEPT_FOR);
  return false;
}

function hasRevived(store: Store, { id, lastSignalAt }: Item, card: Card): boolean {
  const quietSince = cardedSince(store, id, card.id);
  if (quietSince === null || (lastSignalAt ?? quietSince) > quietSince) return true;
  return commissionsOf(store, id).some(({ state }) => PENDING_STATES.includes(state));
}

/** A worker's question is settled by any answer but "cancel". Otherwise only a plain "retry" runs the work again. */
function release(store: Store, { move, choice, note }: Ruling, card: Card, id: string): void {
  const commission = getCommission(store, id);
  if (!waitsOn(commission, card)) return;
  if (card.origin === 'model' ? move === 'cancel' : move !== 'retry') {
    if (commission.state === 'waiting') cancelCommission(store, id, `you answered ${card.id}`);
    return;
  }
  const answer = [move === null && choice, note].filter(Boolean).join('\n');
  const { sequel } = commission;
  if (answer) setSequel(store, id, { ...sequel, answers: [...sequel.answers, { question: card.question, answer }] });
  requeueCommission(store, id);
}
