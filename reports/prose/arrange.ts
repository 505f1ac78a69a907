import type { Entry } from '../sections/section.js';

/** Entries that are moved as one, because they make sense only in their order. */
export type Statement = readonly Entry[];

export function statementsOf(entries: readonly Entry[]): Statement[] {
  const statements: Entry[][] = [];
  for (const entry of entries) {
    const last = statements.at(-1);
    if (last && entry.staysAfterPrevious) last.push(entry);
    else statements.push([entry]);
  }
  return statements;
}

/**
 * Puts the statements in the order and the groups that a model chose. `points` holds their numbers, from 1, and is all
 * that the model contributes, so every word stays Steward's. Null unless each statement is used once, and the first,
 * which is the worst news, stays first.
 */
export function arrange(statements: readonly Statement[], points: readonly (readonly number[])[]): Entry[] | null {
  const order = points.flat();
  const usesEachOnce = order.length === statements.length && statements.every((_, index) => order.includes(index + 1));
  if (!usesEachOnce || order[0] !== 1) return null;
  return points.flatMap((numbers) =>
    numbers.flatMap((number, place) =>
      (statements[number - 1] ?? []).map((entry, index) => ({ ...entry, joinsPrevious: place > 0 && index === 0 })),
    ),
  );
}

/** Fits points that were chosen for `before` statements to `after` statements. Each extra one comes last, by itself. */
export function resized(points: readonly (readonly number[])[], before: number, after: number): number[][] {
  const kept = points.map((numbers) => numbers.filter((number) => number <= after || number > before));
  return [...kept, ...Array.from({ length: Math.max(0, after - before) }, (_, index) => [before + index + 1])];
}
