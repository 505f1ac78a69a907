import type { Admission } from '../../constitution/admit.js';
import { admit } from '../../constitution/admit.js';
import type { ClauseStatus } from '../../constitution/in-force.js';
import { awaitsRatification } from '../../constitution/in-force.js';
import { StewardError } from '../../core/errors.js';
import { CONSTITUTION_FILE } from '../../core/workspace.js';
import { canBeRatified, ratifyClause, resolveClause, revokeClause } from '../../decisions/ratify.js';
import type { ConstitutionDetails } from '../../decisions/read-constitution.js';
import { constitutionDetails } from '../../decisions/read-constitution.js';
import { rulesInForce } from '../../decisions/rules.js';
import { resolveItem } from '../../registry/items.js';
import type { Session } from '../session.js';

export function show(session: Session): ConstitutionDetails {
  return constitutionDetails(session.read().store);
}

/**
 * `open` has the clauses that can be ratified, and `named` has the clauses in `names`. Throws if the file cannot be
 * read.
 */
export function ratifiableClauses(
  session: Session,
  names: readonly string[],
): { open: ClauseStatus[]; named: ClauseStatus[] } {
  const { clauses, fault } = show(session);
  if (fault) throw new StewardError('bad-file', fault);
  return {
    open: clauses.filter((clause) => awaitsRatification(clause) || (clause.state === 'standing' && clause.written)),
    named: [...new Set(names.map((name) => resolveClause(clauses, name)))],
  };
}

/** Opens the store for writing, so that a store that cannot be written is reported before the author is asked anything. */
export function prepareToRatify(session: Session): void {
  session.write();
}

/**
 * Ratifies the wording that the author was shown, even if the file has changed since. Returns the clauses that were not
 * ratified already.
 */
export function ratify(session: Session, clauses: readonly ClauseStatus[]): ClauseStatus[] {
  const faults = clauses.flatMap(({ written }) => written?.fault ?? []);
  if (faults.length > 0) throw new StewardError('bad-file', faults.join('\n'));
  if (!clauses.some(canBeRatified)) return [];
  const { store } = session.write();
  return store.write(() => clauses.filter((clause) => ratifyClause(store, clause)));
}

/** Takes a clause out of force. Returns a message for the author. */
export function revoke(session: Session, name: string): string {
  const clause = resolveClause(show(session).clauses, name);
  if (!clause.inForce || !revokeClause(session.amend().store, clause)) return `“${clause.title}” is not in force.`;
  const inFile = ` It is still in ${CONSTITUTION_FILE}, where it binds nothing until you ratify it again.`;
  return `Revoked “${clause.title}”.${clause.written ? inFile : ''}`;
}

/** Whether an effect is allowed, denied or asked about, and by which clause. */
export function check(
  session: Session,
  effect: string,
  scope: { kind?: string; job?: string; item?: string; host?: string },
): Admission {
  const { store } = session.read();
  return admit(rulesInForce(store), {
    effect,
    kind: scope.kind ?? null,
    job: scope.job ?? null,
    item: scope.item === undefined ? null : resolveItem(store, scope.item).id,
    commission: null,
    host: scope.host?.toLowerCase() ?? null,
    how: 'declared',
  });
}
