import type { Item, ItemState } from '../../core/records/item.js';
import { moveItem, resolveItem } from '../../registry/items.js';
import { getItem } from '../../store/items.js';
import type { Session } from '../session.js';
import { afterItemChange } from './after-item-change.js';

/** `next` is a message about the consequences, such as a ticked file or a new card. */
export function changeItemState(
  session: Session,
  name: string,
  to: ItemState,
): { item: Item; moved: boolean; next: string } {
  const opened = session.amend();
  const before = resolveItem(opened.store, name);
  const moved = moveItem(opened.store, before, to, 'author');
  const next = afterItemChange(opened);
  return { item: getItem(opened.store, before.id), moved, next };
}
