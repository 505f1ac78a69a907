import { type Commission, isChore } from '../core/records/commission.js';
import type { MovedBy } from '../core/records/item.js';
import { moveItem } from '../registry/items.js';
import { commissionsOf } from '../store/commissions.js';
import { getItem } from '../store/items.js';
import { getSlot } from '../store/slots.js';
import type { Store } from '../store/store.js';

/** Whether a chore's run has yet to be compared with the earlier runs. Until then, no card asks about its result. */
export function isUnsettledChore(store: Store, commission: Commission): boolean {
  const slot = isChore(commission) ? commission.dedupeKey : null;
  return slot !== null && getSlot(store, slot).state === 'running';
}

/** Each run gets an item of its own, which has no purpose afterwards unless the author has ordered more work on it. */
export function dropChoreItem(store: Store, commission: Commission, by: MovedBy): void {
  const item = getItem(store, commission.item);
  if (item.state === 'open' && commissionsOf(store, item.id).length === 1) moveItem(store, item, 'dropped', by);
}
