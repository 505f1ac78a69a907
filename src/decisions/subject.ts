import { clip, oneLine, sha256 } from '../core/text.js';

/** A question in somebody's own words. `about` is its item or, since each slot has an item of its own, its job. */
export interface Asking {
  question: string;
  about: string | null;
  topic: string | null;
}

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
  return topic === null ? [words] : [topicKey(about, topic), words];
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
