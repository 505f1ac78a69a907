import type { Clause, Ratification } from '../core/records/clause.js';
import type { Rule } from '../core/records/rule.js';
import { CONSTITUTION_FILE } from '../core/workspace.js';
import { type DraftClause, readClauses } from './clauses.js';
import { STARTER_CONSTITUTION } from './starter.js';

let limits: readonly Clause[] | undefined;

/**
 * The three built-in limits. They are parsed on first use, because most commands do not need them and the Markdown
 * parser is slow to start.
 */
function builtInLimits(): readonly Clause[] {
  limits ??= readClauses(STARTER_CONSTITUTION);
  return limits;
}

function isBuiltInLimit(id: string): boolean {
  return builtInLimits().some((limit) => limit.id === id);
}

export interface ClauseInForce extends Clause {
  /** Null for a built-in limit that applies without being ratified. */
  ratifiedAt: number | null;
}

/** The built-in limits, with the author's ratifications and repeals applied on top. The file is not read. */
export function clausesInForce(ratifications: readonly Ratification[]): ClauseInForce[] {
  const clauses = new Map<string, ClauseInForce>(
    builtInLimits().map((clause) => [clause.id, { ...clause, ratifiedAt: null }]),
  );
  for (const { id, clause, at } of ratifications) {
    if (clause) clauses.set(id, { ...clause, ratifiedAt: at });
    else clauses.delete(id);
  }
  return [...clauses.values()];
}

export function rulesOf(clauses: readonly Clause[]): Rule[] {
  return clauses.flatMap(({ id, provisions }) => {
    const by = isBuiltInLimit(id) ? 'limit' : 'clause';
    return provisions.map((provision): Rule => ({ ...provision, source: id, by }));
  });
}

/**
 * One clause, both as it is in force and as it is written in the file. The state `standing` means a built-in limit that
 * applies without being ratified. The states `proposed`, `amended` and `deleted` wait for the author.
 */
export type ClauseStatus = { id: string; title: string } & (
  | { state: 'standing' | 'ratified'; inForce: ClauseInForce; written: DraftClause | null }
  | { state: 'proposed'; inForce: null; written: DraftClause }
  | { state: 'amended'; inForce: ClauseInForce; written: DraftClause }
  | { state: 'deleted'; inForce: ClauseInForce; written: null }
);

export function awaitsRatification({ state }: ClauseStatus): boolean {
  return state !== 'standing' && state !== 'ratified';
}

/** Why a clause that is in force cannot be revoked. One tap must not lift what keeps unattended work safe. */
export function whyNotRevocable({ id, state }: ClauseStatus): string | null {
  if (!isBuiltInLimit(id) || state === 'deleted') return null;
  return `It is a standing limit, so it cannot be revoked in one step. To change it, edit it in ${CONSTITUTION_FILE}, and ratify that.`;
}

/** Leaving an unratified limit out of the file does not repeal it, because most workspaces have no file at all. */
export function compareClauses(inForce: readonly ClauseInForce[], drafts: readonly DraftClause[]): ClauseStatus[] {
  const inFile = drafts.map((written): ClauseStatus => {
    const { id, title } = written;
    const current = inForce.find((clause) => clause.id === id);
    if (!current) return { id, title, state: 'proposed', inForce: null, written };
    if (current.hash !== written.hash || written.fault)
      return { id, title, state: 'amended', inForce: current, written };
    return { id, title, state: current.ratifiedAt === null ? 'standing' : 'ratified', inForce: current, written };
  });
  const notInFile = inForce
    .filter(({ id }) => !drafts.some((draft) => draft.id === id))
    .map((current): ClauseStatus => {
      const common = { id: current.id, title: current.title, inForce: current, written: null };
      return current.ratifiedAt === null ? { ...common, state: 'standing' } : { ...common, state: 'deleted' };
    });
  return [...inFile, ...notInFile];
}
