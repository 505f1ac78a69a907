import { clip, oneLine, sha256 } from '../core/text/text.js';

/** A question in somebody's own words. `about` is its item or, since each slot has an item of its own, its job. */
export interface Asking {
  question: string;
  about: string | null;
  topic: string | null;
}

/** Stands for the item of a question that names none. */
const NOWHERE = '-';

/**
 * What makes two questions the same one: the same subject, or the same words. Words that are merely alike are not
 * enough, since "read" for "write" is a smaller change than any paraphrase.
 */
export function keysOf({ question, about, topic }: Asking): [string, ...string[]] {
  const said = question
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’“”"'`]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const words = `words/${sha256(said.replace(/ ?[?.!]{1,9}$/, '')).slice(0, 24)}`;
  const placed = `${words}/${about ?? NOWHERE}`;
  return topic === null ? [placed, words] : [topicKey(about, topic), placed, words];
}

export function isAssent(answer: string): boolean {
  return /^(y|yes|yep|ok|okay|sure|approved?|agreed|go|do it|ship it|proceed)(?![\w-])/i.test(answer);
}

/** "Use Postgres" answers the same words wherever they come from. A yes to "May I drop the table?" is for its own item. */
export function keysSettledBy(answer: string, keys: readonly string[]): string[] {
  if (!isAssent(answer)) return [...keys];
  return keys.map((key) =>
    /^words\/\w+$/.test(key) && !keys.includes(`${key}/${NOWHERE}`) ? `${key}/${NOWHERE}` : key,
  );
}

/** Whether two rulings answer the same question, so that the later takes the place of the earlier. */
export function overlap(earlier: readonly string[], later: readonly string[]): boolean {
  return later.some((key) => !key.endsWith(`/${NOWHERE}`) && earlier.includes(key));
}

export function topicKey(about: string | null, topic: string): string {
  return `topic/${about ?? ''}/${topic}`;
}

/** "Node version", "node_version" and "node-version" are one topic. */
export function asTopic(written: string | null | undefined): string | null {
  return (
    clip(
      oneLine(written ?? '')
        .toLowerCase()
        .replace(/[\s_-]+/g, '-'),
      100,
    ) || null
  );
}

/** The newest of the rulings that answers a question. */
export function settling<Known extends { settles: string[] }>(
  rulings: readonly Known[],
  keys: readonly string[],
): Known | null {
  return rulings.findLast(({ settles }) => settles.some((key) => keys.includes(key))) ?? null;
}
