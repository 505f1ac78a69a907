import { clauseId } from '../constitution/clauses.js';
import { type ClauseStatus, whyNotRevocable } from '../constitution/in-force.js';
import { StewardError } from '../core/errors.js';
import { clip } from '../core/text/text.js';
import { addChange } from '../store/changes.js';
import { record } from '../store/events.js';
import { insertRatification } from '../store/ratifications.js';
import type { Store } from '../store/store.js';
import { applyRules } from './rules.js';

/**
 * Finds a clause by its heading, in any spelling, or by its hash. With `@hash` after the heading, the wording must
 * match that hash.
 */
export function resolveClause(clauses: readonly ClauseStatus[], name: string): ClauseStatus {
  const [, heading = name, hash] = /^(.*)@([0-9a-f]{6,12})$/s.exec(name) ?? [];
  const clause = clauses.find(({ id, written }) => id === clauseId(heading) || written?.hash === name);
  if (!clause)
    throw new StewardError('not-found', `There is no clause "${clip(name, 60)}". See "steward constitution show".`);
  if (hash && !clause.written?.hash.startsWith(hash))
    throw new StewardError('refused', `${clause.id} no longer reads as it did at ${hash}. Read it again.`);
  return clause;
}

export function canBeRatified({ state, written }: ClauseStatus): boolean {
  return state !== 'ratified' && (state !== 'standing' || written !== null);
}

/** Puts the clause's exact wording in force, or repeals it. Returns whether there was anything to ratify. */
export function ratifyClause(store: Store, clause: ClauseStatus): boolean {
  const { id, title, written } = clause;
  if (written?.fault) throw new StewardError('bad-file', written.fault);
  if (!canBeRatified(clause)) return false;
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

/** Repeals a clause without touching the file, where it then waits as a new one. Returns false if it was not in force. */
export function revokeClause(store: Store, clause: ClauseStatus): boolean {
  const { id, title, inForce } = clause;
  if (!inForce) return false;
  const why = whyNotRevocable(clause);
  if (why) throw new StewardError('refused', `“${title}” stays in force. ${why}`);
  return ratifyClause(store, { id, title, state: 'deleted', inForce, written: null });
}
