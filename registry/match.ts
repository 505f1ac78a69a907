import { distance } from 'fastest-levenshtein';

interface Matchable {
  ref: string | null;
  title: string;
  file: string | null;
  revision: string | null;
}

/** The share of a title that may change in a light rewording. */
const LIGHT_EDIT = 0.3;
const FILLER = /^(an?|the|my|our|your|its|this|that|of|for|in|at|with|about|and)$/;
const NEGATION = /\b(no|not|never|dont|stop|undo|revert)\b|n t\b/g;
/** Comparing every new row with every missing item is quadratic. Past this, the rest count as new. */
const MOST_COMPARISONS = 1_000_000;

/**
 * Pairs a source's rows with the items that they were last time. Surest evidence first: the same row, the same id,
 * the same words, nearly the same words. Rows with equal text pair off in order, those of one file first.
 */
export function matchRows<Row extends Matchable, Item extends Matchable>(
  rows: readonly Row[],
  items: readonly Item[],
): Map<Row, Item> {
  const pairs = new Map<Row, Item>();
  const free = new Set(items);
  const pair = (row: Row, item: Item): void => {
    pairs.set(row, item);
    free.delete(item);
  };

  const keys: ((entry: Matchable) => string | null)[] = [
    ({ file, revision }) => revision && `${file}\n${revision}`,
    ({ revision }) => revision,
    ({ ref }) => ref,
    ({ file, title }) => `${file}\n${words(title)}`,
    ({ title }) => words(title),
  ];
  for (const keyOf of keys) {
    if (free.size === 0) return pairs;
    const waiting = new Map<string | null, Item[]>();
    for (const item of [...free].reverse()) {
      const key = keyOf(item);
      if (key !== null) waiting.get(key)?.push(item) ?? waiting.set(key, [item]);
    }
    for (const row of rows) {
      const candidates = pairs.has(row) ? [] : (waiting.get(keyOf(row)) ?? []);
      const index = candidates.findLastIndex((item) => mayBeSame(row, item));
      for (const item of index < 0 ? [] : candidates.splice(index, 1)) pair(row, item);
    }
  }

  const rest = rows.filter((row) => !pairs.has(row));
  if (rest.length * free.size > MOST_COMPARISONS) return pairs;
  const titles = new Map([...rest, ...free].map((entry) => [entry, words(entry.title)]));
  const near = rest.flatMap((row) =>
    [...free].flatMap((item) => {
      const edit = mayBeSame(row, item) ? editShare(titles.get(row) ?? '', titles.get(item) ?? '') : 1;
      return edit <= LIGHT_EDIT ? [{ row, item, edit }] : [];
    }),
  );
  for (const { row, item } of near.sort((a, b) => a.edit - b.edit)) {
    if (!pairs.has(row) && free.has(item)) pair(row, item);
  }
  return pairs;
}

/** Two different ids are two pieces of work, however alike their titles. */
function mayBeSame(a: Matchable, b: Matchable): boolean {
  return a.ref === null || b.ref === null || a.ref === b.ref;
}

/** A title's words, without case or punctuation, but for the marks of C++ and C#. */
export function words(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+(?:(?:\+\+|#)(?!\w))?/gu)
      ?.join(' ') ?? title
  );
}

/** "Review chapter 3" and "Review chapter 4" are one letter apart, and are not the same work. Nor is a task with "not" put in. */
function editShare(a: string, b: string): number {
  const sense = (title: string): string => `${title.match(/\d+/g)} ${title.match(NEGATION)?.length}`;
  const share = sense(a) === sense(b) ? distance(a, b) / Math.max(a.length, b.length) : 1;
  // Words may be added, dropped or respelt. One put in another's place, "logout" for "login", makes it other work.
  return share <= LIGHT_EDIT && hasOwnWord(a, b) && hasOwnWord(b, a) ? 1 : share;
}

function hasOwnWord(title: string, other: string): boolean {
  const theirs = other.split(' ');
  return title.split(' ').some((word) => !FILLER.test(word) && !theirs.some((their) => isRespelling(word, their)));
}

function isRespelling(a: string, b: string): boolean {
  const length = Math.min(a.length, b.length);
  if (length < 5 || a[0] !== b[0]) return a === b || a === `${b}s` || b === `${a}s`;
  return distance(a, b) <= (length < 7 ? 1 : 2) || a.slice(0, length - 1) === b.slice(0, length - 1);
}
