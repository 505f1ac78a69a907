import type { Store } from '../store/store.js';
import { dependenciesOfOpenItems, startDates } from '../store/waiting.js';

export interface Wait {
  /** When the item became free to work on, or will. Infinity while it waits on an open item. */
  freeAt: number;
  /** True if what it waits on is waiting on it too, so that waiting will never free it. */
  isInCircle: boolean;
}

type Edge = readonly [from: string, to: string];

/** What holds or held up each open item that has a start date or a dependency. */
export function readWaits(store: Store): Map<string, Wait> {
  const dependencies = dependenciesOfOpenItems(store);
  const circle = inCircles(dependencies.filter(({ isOpen }) => isOpen).map(({ item, on }) => [item, on]));
  const waits = new Map<string, Wait>();
  const holdUntil = (item: string, at: number | null): void => {
    const freeAt = Math.max(at ?? Number.NEGATIVE_INFINITY, waits.get(item)?.freeAt ?? Number.NEGATIVE_INFINITY);
    waits.set(item, { freeAt, isInCircle: circle.has(item) });
  };
  for (const { id, startsAt } of startDates(store)) holdUntil(id, startsAt);
  for (const { item, isOpen, endedAt } of dependencies)
    holdUntil(item, isOpen && !circle.has(item) ? Number.POSITIVE_INFINITY : endedAt);
  return waits;
}

/** The items on a circle, or on a path from one circle to another. */
function inCircles(edges: readonly Edge[]): Set<string> {
  const reversed = withoutDeadEnds(edges).map(([from, to]): Edge => [to, from]);
  return new Set(withoutDeadEnds(reversed).flat());
}

/** The edges from which a walk can go on for ever. It does not recurse, since a chain may have 100,000 items. */
function withoutDeadEnds(edges: readonly Edge[]): Edge[] {
  const waysOut = new Map<string, number>();
  const sources = new Map<string, string[]>();
  for (const [from, to] of edges) {
    waysOut.set(from, (waysOut.get(from) ?? 0) + 1);
    const known = sources.get(to);
    if (known) known.push(from);
    else sources.set(to, [from]);
  }
  const deadEnds = new Set([...sources.keys()].filter((item) => !waysOut.has(item)));
  // A set's loop also visits what is added during it.
  for (const end of deadEnds) {
    for (const from of sources.get(end) ?? []) {
      const left = (waysOut.get(from) ?? 0) - 1;
      waysOut.set(from, left);
      if (left === 0) deadEnds.add(from);
    }
  }
  return edges.filter(([, to]) => !deadEnds.has(to));
}
