import type { Item } from '../core/records/item.js';
import { oneLine, sha256 } from '../core/text/text.js';
import { renameDedupeKeys } from '../store/dedupe-keys.js';
import { detailsOf } from '../store/item-details.js';
import type { Store } from '../store/store.js';

/**
 * What autopilot remembers an item's text by. Only its title and body change the key. A note, a comment, a verdict, a
 * new priority or a move within its file does not.
 */
export function dedupeKeyOf({ id, title, body }: Pick<Item, 'id' | 'title' | 'body'>): string {
  return `${id}@${sha256(`${title}\n${body}`).slice(0, 16)}`;
}

/**
 * The same words can be read differently: once something in them is known to be a secret, or the first time that their
 * code and comments are told apart. Autopilot must not take that for new work.
 */
export function keepAutopilotKey(store: Store, item: Item, row: Pick<Item, 'title' | 'body'>, isEdited: boolean): void {
  if (item.title === row.title && item.body === row.body) return;
  const isReadAnew = (): boolean =>
    item.title === row.title && detailsOf(store, item.id) === null && proseOf(item.body) === proseOf(row.body);
  if (!isEdited || isReadAnew())
    renameDedupeKeys(store, item.id, dedupeKeyOf(item), dedupeKeyOf({ ...row, id: item.id }));
}

function proseOf(body: string): string {
  const withoutCode = body.replace(/^(`{3,}|~{3,})[\s\S]*?(^\s*\1|$(?![\s\S]))/gm, '');
  return oneLine(withoutCode.replace(/^## Comments$[\s\S]*?(?=^## |$(?![\s\S]))/m, ''));
}
