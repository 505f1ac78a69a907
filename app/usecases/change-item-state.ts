import type { Item, ItemState } from '../../core/records/item.js';
import { moveItem, resolveItem } from '../../registry/items.js';
import { getItem } from '../../store/items.js';
import type { Session } from '../session.js';
import { afterItemChange } from './after-item-change.js';

/** `next` says what followed from it, such as a file that was ticked or a card that was opened. */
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
