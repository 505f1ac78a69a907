import type { Clause, Ratification } from '../core/records/clause.js';
import type { Rule } from '../core/records/rule.js';
import { type Draft, readClauses } from './clauses.js';
import { STARTER } from './starter.js';

let limits: readonly Clause[] | undefined;

/** The three limits. They are read at first need, since most commands have none and Markdown is slow to start. */
function standing(): readonly Clause[] {
  limits ??= readClauses(STARTER);
  return limits;
}

export interface InForce extends Clause {
  /** Null for a limit that holds without having been ratified. */
  ratifiedAt: number | null;
}

/** The limits, overlaid by what the author has ratified and repealed. The file has no part in it. */
export function clausesInForce(ratifications: readonly Ratification[]): InForce[] {
  const clauses = new Map<string, InForce>(standing().map((clause) => [clause.id, { ...clause, ratifiedAt: null }]));
  for (const { id, clause, at } of ratifications) {
    if (clause) clauses.set(id, { ...clause, ratifiedAt: at });
    else clauses.delete(id);
  }
  return [...clauses.values()];
}

export function rulesOf(clauses: readonly Clause[]): Rule[] {
  return clauses.flatMap(({ id, provisions }) => {
    const by = standing().some((limit) => limit.id === id) ? 'limit' : 'clause';
    return provisions.map((provision): Rule => ({ ...provision, source: id, by }));
  });
}

/** One clause, as it is in force and as it is written. The last three states wait for the author. */
export type Article = { id: string; title: string } & (
  | { state: 'standing' | 'ratified'; inForce: InForce; written: Draft | null }
  | { state: 'proposed'; inForce: null; written: Draft }
  | { state: 'amended'; inForce: InForce; written: Draft }
  | { state: 'deleted'; inForce: InForce; written: null }
);

export function isWaiting({ state }: Article): boolean {
  return state !== 'standing' && state !== 'ratified';
}

/** A limit that was never ratified is not repealed by being left out: most workspaces have no file at all. */
export function compare(inForce: readonly InForce[], drafts: readonly Draft[]): Article[] {
  const present = drafts.map((written): Article => {
    const { id, title } = written;
    const held = inForce.find((clause) => clause.id === id);
    if (!held) return { id, title, state: 'proposed', inForce: null, written };
    if (held.hash !== written.hash || written.fault) return { id, title, state: 'amended', inForce: held, written };
    return { id, title, state: held.ratifiedAt === null ? 'standing' : 'ratified', inForce: held, written };
  });
  const absent = inForce
    .filter(({ id }) => !drafts.some((draft) => draft.id === id))
    .map((held): Article => {
      const about = { id: held.id, title: held.title, inForce: held, written: null };
      return held.ratifiedAt === null ? { ...about, state: 'standing' } : { ...about, state: 'deleted' };
    });
  return [...present, ...absent];
}
