import { type Card, itemsOn } from '../core/records/card.js';
import { openCards } from '../store/cards.js';
import { commissionsOf } from '../store/commissions.js';
import type { Store } from '../store/store.js';

/** The open cards that ask about an item, or about work on it. */
export function openCardsOnItem(store: Store, item: string): Card[] {
  const work = commissionsOf(store, item).map(({ id }) => id);
  return openCards(store).filter(
    (card) => itemsOn(card).includes(item) || card.payload.item === item || work.some((id) => isAboutWork(card, id)),
  );
}

/** A subject names a commission, or one of its attempts, as in `merge/commission-3.1`. */
export function isAboutWork({ subject, blocks, payload }: Card, commission: string): boolean {
  return blocks.includes(commission) || payload.commission === commission || subject.split(/[/.]/).includes(commission);
}
