import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clauseId, readClauses } from '../constitution/clauses.js';
import { awaitsRatification, type ClauseStatus, clausesInForce, compareClauses } from '../constitution/in-force.js';
import { messageOf, StewardError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { clip, readText } from '../core/text/text.js';
import { capitalize, numberInWords, someOf } from '../core/text/words.js';
import { CONSTITUTION_FILE } from '../core/workspace.js';
import { addChange } from '../store/changes.js';
import { record } from '../store/events.js';
import { insertRatification, listRatifications } from '../store/ratifications.js';
import type { Store } from '../store/store.js';
import { applyRules } from './rules.js';

export interface Constitution {
  articles: ClauseStatus[];
  /**
   * Why the file could not be read. In that case pending amendments are unknown, and the clauses in force stay in
   * force.
   */
  fault: string | null;
}

/** The clauses in force, compared with what the file says now. */
export function readConstitution(store: Store, root: string): Constitution {
  const inForce = clausesInForce(listRatifications(store));
  const name = readdirSync(root)
    .sort()
    .findLast((file) => file.toLowerCase() === CONSTITUTION_FILE);
  try {
    const text = name ? readText(join(root, name), name, LIMITS.constitutionBytes, 'bad-file') : '';
    return { articles: compareClauses(inForce, readClauses(text)), fault: null };
  } catch (error) {
    const unchanged = inForce.map((clause) => ({ ...clause, fault: null }));
    return { articles: compareClauses(inForce, unchanged), fault: messageOf(error) };
  }
}

/**
 * Finds a clause by its heading, in any spelling, or by its hash. With `@hash` after the heading, the wording must
 * match that hash.
 */
export function resolveArticle(articles: readonly ClauseStatus[], name: string): ClauseStatus {
  const [, heading = name, hash] = /^(.*)@([0-9a-f]{6,12})$/s.exec(name) ?? [];
  const article = articles.find(({ id, written }) => id === clauseId(heading) || written?.hash === name);
  if (!article)
    throw new StewardError('not-found', `There is no clause "${clip(name, 60)}". See "steward constitution show".`);
  if (hash && !article.written?.hash.startsWith(hash))
    throw new StewardError('refused', `${article.id} no longer reads as it did at ${hash}. Read it again.`);
  return article;
}

export function canBeRatified({ state, written }: ClauseStatus): boolean {
  return state !== 'ratified' && (state !== 'standing' || written !== null);
}

/** Puts the article's exact wording in force, or repeals the clause. Returns whether there was anything to ratify. */
export function ratifyArticle(store: Store, article: ClauseStatus): boolean {
  const { id, title, written } = article;
  if (written?.fault) throw new StewardError('bad-file', written.fault);
  if (!canBeRatified(article)) return false;
  store.write(() => {
    insertRatification(
      store,
      id,
      written && { id, title, text: written.text, hash: written.hash, provisions: written.provisions },
    );
    record(
      store,
      written
        ? { type: 'clause.ratified', clause: id, title, hash: written.hash }
        : { type: 'clause.repealed', clause: id, title },
    );
    addChange(
      store,
      `${written ? 'Ratified' : 'Repealed'} “${title}”`,
      written ? 'That Steward keeps to this clause' : 'That this clause no longer binds',
      { kind: 'ratification', clause: id, hash: written?.hash ?? null },
    );
    applyRules(store);
  });
  return true;
}

/** Describes the pending amendments, for `status` and the report. Empty when the file matches what is in force. */
export function sayPendingAmendments({ articles, fault }: Constitution): string {
  if (fault) return `${fault} What you ratified stays in force.`;
  const titles = articles.filter(awaitsRatification).map(({ title }) => `“${clip(title, 60)}”`);
  if (titles.length === 0) return '';
  const subject =
    titles.length === 1 ? 'An amendment is' : `${capitalize(numberInWords(titles.length))} amendments are`;
  return `${subject} waiting to be ratified: ${someOf(titles, 3)}.`;
}
