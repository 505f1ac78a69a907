import type { Item, ItemState } from '../core/records/item.js';
import { searchForm } from '../core/text/search-form.js';
import { idsInState, idsWithWords } from '../store/item-search.js';
import { countItems, findItem, getItem, itemsByRef } from '../store/items.js';
import type { Store } from '../store/store.js';

export interface FoundItems {
  /** One page of them. */
  items: Item[];
  total: number;
}

/**
 * The items in a state that have all the words of `text`, the highest priority first. If `text` is an item's id, that
 * item comes first, whatever its state.
 */
export function searchItems(
  store: Store,
  text: string,
  state: ItemState | 'all',
  limit: number,
  offset: number,
): FoundItems {
  const words = searchForm(text).split(/\s+/).filter(Boolean);
  if (words.length === 0) {
    const counts = countItems(store);
    const total = state === 'all' ? Object.values(counts).reduce((sum, n) => sum + n) : counts[state];
    return { items: idsInState(store, state, limit, offset).map((id) => getItem(store, id)), total };
  }
  const named = idsNamed(store, text.trim());
  const ids = [...named, ...idsWithWords(store, words, state).filter((id) => !named.includes(id))];
  return { items: ids.slice(offset, offset + limit).map((id) => getItem(store, id)), total: ids.length };
}

function idsNamed(store: Store, name: string): string[] {
  const bare = name.replace(/^#/, '');
  if (bare === '') return [];
  const byRef = [bare, `#${bare}`].flatMap((ref) => itemsByRef(store, ref));
  const byId = [bare.toLowerCase(), `item-${bare}`].flatMap((id) => findItem(store, id) ?? []);
  return [...new Set([...byRef, ...byId].map(({ id }) => id))];
}
