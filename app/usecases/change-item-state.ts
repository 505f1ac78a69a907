import type { Commission } from '../../core/records/commission.js';
import type { Item, ItemState } from '../../core/records/item.js';
import { moveItem, resolveItem } from '../../registry/items.js';
import { prose } from '../../reports/render/markdown.js';
import { commissionsOf } from '../../store/commissions.js';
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
  const followed = afterItemChange(opened);
  const work = to === 'open' ? [] : commissionsOf(opened.store, before.id).map(sayWorkLeft);
  const next = prose(followed, ...work);
  return { item: getItem(opened.store, before.id), moved, next };
}

/** What happens to work whose item is no longer open. */
function sayWorkLeft({ id, state }: Commission): string | false {
  if (state === 'running') return `${id} is running, and goes on until you cancel it.`;
  return state === 'queued' && `${id} will not run: it is cancelled when its turn comes, unless you reopen the item.`;
}
