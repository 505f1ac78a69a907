import type { Ruling } from '../core/records/ruling.js';
import { lastCardOn } from '../store/cards.js';
import { itemsGivenToModels } from '../store/given-work.js';
import type { Store } from '../store/store.js';
import { ASSIST_SUBJECT } from './kinds/assist.js';

/** A model must be told these rulings: pinned rulings, rulings about its items, and rulings that the gate enforces. */
export function binds({ pinned, items, probe }: Ruling, ownItems: readonly string[]): boolean {
  return pinned || Boolean(probe?.forbid) || items.some((item) => ownItems.includes(item));
}

/**
 * The rulings that a model which works on `ownItems` may read. A ruling about an item quotes or discusses that item, so
 * it is kept back until a model has been given the item. An order that was carried out only repeats its card.
 */
export function rulingsSharedWithModel(
  store: Store,
  rulings: readonly Ruling[],
  ownItems: readonly string[],
): Ruling[] {
  const given = rulings.some(({ items }) => items.length > 0) ? itemsGivenToModels(store) : new Set();
  const assistCard = lastCardOn(store, ASSIST_SUBJECT)?.id;
  return rulings
    .filter(({ stands, card }) => stands && card !== assistCard)
    .filter((ruling) => binds(ruling, ownItems) || ruling.items.every((item) => given.has(item)));
}
