import { sayDuration } from '../core/duration.js';
import { type Card, DONE_TO_ITEM, type Move } from '../core/records/card.js';
import { PENDING_STATES } from '../core/records/commission.js';
import type { Item, ItemState } from '../core/records/item.js';
import type { Ruling } from '../core/records/ruling.js';
import { count, listOf, sentence } from '../core/words.js';
import { moveItem } from '../registry/items.js';
import { commissionsOf } from '../store/commissions.js';
import { addConsequence } from '../store/enactments.js';
import { cardedSince, settleFindings } from '../store/findings.js';
import { getItem } from '../store/items.js';
import { addSignal } from '../store/signals.js';
import type { Store } from '../store/store.js';
import { KEPT_FOR } from './cards.js';
import type { Done } from './rulings.js';

const STATE_AFTER: Partial<Record<Move, ItemState>> = { close: 'done', park: 'parked', drop: 'dropped' };

export function enactOnFindings(store: Store, card: Card, ruling: Ruling): Done {
  const moved = card.rows.filter(({ item }) => enactOnItem(store, ruling, card, getItem(store, item))).length;
  const left = card.rows.length - moved;
  const verb = ruling.move && DONE_TO_ITEM[ruling.move];
  if (!verb) {
    const noted = ruling.move === null ? 'Your words are noted on each row. ' : '';
    return {
      moved,
      left,
      did: `${noted}${count(left, 'item')} left open, and not asked about again for ${sayDuration(KEPT_FOR)}.`,
    };
  }
  const parts = [
    `${verb} ${count(moved, 'item')}`,
    ...(left > 0 ? [`left ${left} that you excepted or that had moved since`] : []),
  ];
  return { moved, left, did: `${sentence(listOf(parts))} "steward item reopen ID" undoes one.` };
}

/** Returns whether the item changed state. */
function enactOnItem(store: Store, ruling: Ruling, card: Card, item: Item): boolean {
  if (item.state !== 'open') return false;
  const leftOut = ruling.except.includes(item.id);
  // A row that came back to life after the card was written is no longer what the author was told it was.
  const revived = hasRevived(store, item, card);
  signalAnswer(store, ruling, item.id, leftOut ? `Left out of the answer to ${card.id}` : undefined);
  const to = (ruling.move && !leftOut && !revived && STATE_AFTER[ruling.move]) || 'open';
  addConsequence(store, ruling.id, { kind: 'item', subject: item.id, to });
  if (to !== 'open') return moveItem(store, item, to, 'ruling');
  settleFindings(store, item.id, ruling.at + KEPT_FOR);
  return false;
}

function hasRevived(store: Store, { id, lastSignalAt }: Item, card: Card): boolean {
  const quietSince = cardedSince(store, id, card.id);
  if (quietSince === null || (lastSignalAt ?? quietSince) > quietSince) return true;
  return commissionsOf(store, id).some(({ state }) => PENDING_STATES.includes(state));
}

/** Every answer of the author's moves the item. The stand-in's is Steward's own doing, and so no sign of life. */
export function signalAnswer(
  store: Store,
  ruling: Ruling,
  item: string,
  said = `Answered ${ruling.card}: ${ruling.choice}`,
): void {
  if (ruling.warrant !== 'author') return;
  addSignal(store, {
    item,
    kind: 'answer',
    at: ruling.at,
    text: ruling.note ? `${said} (${ruling.note})` : said,
    closes: false,
  });
}
