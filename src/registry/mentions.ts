import { MINUTE } from '../core/duration.js';
import type { Commit, ItemName } from '../store/commits.js';
import { words } from './match.js';

export interface Mention {
  item: string;
  /** The commit says that it finishes the item. */
  closes: boolean;
  /** The line below the subject that says so, if the subject does not. */
  line: string | null;
}

const TOKEN = /(?<![\w/])#\d+\b|[\p{L}\d][\p{L}\d_]*(?:[.-][\p{L}\d_]+)*/gu;
const CLOSING = /^(close[sd]?|fix(e[sd])?|resolve[sd]?|complete[sd]|finishe[sd])$/;
/** In a clause with one of these, "fixes" is denied, hoped for or taken back. */
const HEDGE =
  /\b(not|never|cannot|unless|partly|partially|almost|half|will|would|should|may|might|try|tries|trying|attempts?|towards?|reverts?|wip)\b|n['’]t\b|\b(does|do|did|wo|ca)nt\b/;
const CLAUSE_END = /[.;!?](?:\s|$)/;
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
    const [subject = '', ...body] = message.split('\n');
    const found = new Map<string, Mention>();
    for (const { id } of byTitle.get(words(subject)) ?? []) found.set(id, { item: id, closes: false, line: null });
    for (const line of [subject, ...body]) {
      for (const clause of line.toLowerCase().split(CLAUSE_END)) {
        let closing = false;
        for (const token of clause.match(TOKEN) ?? []) {
          const named = byToken.get(token) ?? [];
          for (const { id, seenAt } of named) {
            // Steward's ids start again in a new store, so an older commit's "item-3" meant something else.
            if ((token === id && at < seenAt - MINUTE) || found.get(id)?.closes) continue;
            const closes = closing && !isHedged(clause, token);
            found.set(id, { item: id, closes, line: closes && line !== subject ? line : null });
          }
          closing = CLOSING.test(token) || (closing && (named.length > 0 || token === 'and'));
        }
      }
    }
    return [...found.values()];
  };
}

/** "Do not crash on save, fixes #3" is not hedged: only the words since the last comma or bracket count, and a "partly" after. */
function isHedged(clause: string, token: string): boolean {
  const at = clause.indexOf(token);
  const before = clause.slice(0, at).split(/[,(]/);
  const phrase = before.findLast((part) => part.match(TOKEN)?.some((word) => CLOSING.test(word))) ?? '';
  return HEDGE.test(phrase) || /^\W*(only )?(partly|partially|in part)\b/.test(clause.slice(at + token.length));
}

/** The commit that a message written by `git revert` takes back. */
export function revertedBy(message: string): string | undefined {
  return /^This reverts commit ([0-9a-f]{40,64})/m.exec(message)?.[1];
}

/** How a signal tells of a revert. A claim made by the commit so named no longer counts. */
export function sayReverts(hash: string): string {
  return `reverts ${hash.slice(0, 7)}`;
}
