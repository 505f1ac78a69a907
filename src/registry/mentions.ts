import { MINUTE } from '../core/duration.js';
import type { Commit, ItemName } from '../store/commits.js';
import { words } from './match.js';

export interface Mention {
  item: string;
  /** The commit says that it finishes the item. */
  closes: boolean;
}

const TOKEN = /(?<![\w/])#\d+\b|[\p{L}\d][\p{L}\d_]*(?:[.-][\p{L}\d_]+)*/gu;
const CLOSING = /^(close[sd]?|fix(e[sd])?|resolve[sd]?|complete[sd]|finishe[sd])$/;
/** A shorter title, such as "Update docs", would match commits that have nothing to do with it. */
const WORDS_IN_A_DISTINCT_TITLE = 4;

/** A commit names an item by its tracker's id, by Steward's id, or by having its title as the subject. */
export function mentionFinder(names: readonly ItemName[]): (commit: Commit) => Mention[] {
  const byToken = new Map<string, ItemName[]>();
  const byTitle = new Map<string, ItemName[]>();
  const file = (index: Map<string, ItemName[]>, key: string, name: ItemName): void => {
    index.get(key)?.push(name) ?? index.set(key, [name]);
  };
  for (const name of names) {
    file(byToken, name.id, name);
    // An id that is only a word or only a number would match ordinary prose.
    if (name.ref && !/^(\p{L}+|\d+)$/u.test(name.ref)) file(byToken, name.ref.toLowerCase(), name);
    if (name.format === 'github') file(byToken, `#${name.ref}`, name);
    const title = words(name.title);
    if (title.split(' ').length >= WORDS_IN_A_DISTINCT_TITLE) file(byTitle, title, name);
  }

  return ({ message, at }) => {
    const found = new Map<string, boolean>();
    for (const { id } of byTitle.get(words(message.split('\n', 1)[0] ?? '')) ?? []) found.set(id, false);
    for (const line of message.toLowerCase().split('\n')) {
      let closing = false;
      for (const token of line.match(TOKEN) ?? []) {
        const named = byToken.get(token) ?? [];
        for (const { id, seenAt } of named) {
          // Steward's ids start again in a new store, so an older commit's "item-3" meant something else.
          if (token !== id || at >= seenAt - MINUTE) found.set(id, closing || (found.get(id) ?? false));
        }
        closing = CLOSING.test(token) || (closing && (named.length > 0 || token === 'and'));
      }
    }
    return [...found].map(([item, closes]) => ({ item, closes }));
  };
}
