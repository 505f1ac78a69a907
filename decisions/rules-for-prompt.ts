import { clausesInForce } from '../constitution/in-force.js';
import { contextLimitsOf, DEFAULT_WINDOW } from '../core/records/context-limits.js';
import type { Assignment } from '../core/records/order.js';
import type { Ruling } from '../core/records/ruling.js';
import { sayRuling } from '../core/records/ruling.js';
import { keywordsOf } from '../registry/keywords.js';
import { listRatifications } from '../store/ratifications.js';
import { rulingsInForce, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { binds, rulingsSharedWithModel } from './shared-rulings.js';

/** What a model is being asked about. */
export interface PromptSubject {
  items: readonly string[];
  text: string;
}

export type PromptRules = Pick<Assignment, 'clauses' | 'rulings' | 'rulingsWithheld'>;

/**
 * The rulings in force, in this order: pinned, other binding rulings, those that share words with the subject, then the
 * newest.
 */
export function rulingsByRelevance(store: Store, subject: PromptSubject): Ruling[] {
  const related = new Map(rulingsWithWords(store, keywordsOf(subject.text), 'OR').map((id, place) => [id, place]));
  const place = (ruling: Ruling): number => {
    if (ruling.pinned) return -2;
    if (binds(ruling, subject.items)) return -1;
    return related.get(ruling.id) ?? related.size;
  };
  return rulingsInForce(store)
    .reverse()
    .sort((a, b) => place(a) - place(b));
}

/** The ratified clauses, the binding rulings, and as many more rulings as fit in `spareBytes`. No text is ever cut. */
export function rulesForPrompt(
  store: Store,
  subject: PromptSubject,
  spareBytes = contextLimitsOf(DEFAULT_WINDOW).rulings,
): PromptRules {
  const all = rulingsSharedWithModel(store, rulingsByRelevance(store, subject), subject.items);
  const included: Ruling[] = [];
  let bytesLeft = spareBytes;
  for (const ruling of all) {
    if (!binds(ruling, subject.items)) {
      const bytes = Buffer.byteLength(`${sayRuling(ruling)}\n\n`);
      if (bytes > bytesLeft) continue;
      bytesLeft -= bytes;
    }
    included.push(ruling);
  }
  return {
    clauses: clausesInForce(listRatifications(store)).flatMap(({ title, text, ratifiedAt }) =>
      ratifiedAt === null ? [] : { title, text },
    ),
    rulings: included.map((ruling) => ({ id: ruling.id, text: sayRuling(ruling), settles: ruling.settles })),
    rulingsWithheld: all.length - included.length,
  };
}
