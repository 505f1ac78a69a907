import { clip, oneLine, sha256 } from '../core/text/text.js';

/**
 * A question in the asker's own words. `about` is its item. For a job it is the job, because each slot has a new item.
 */
export interface AskedQuestion {
  question: string;
  about: string | null;
  topic: string | null;
}

/** Takes the place of the item in the key of a question that names no item. */
const NO_ITEM = '-';

/**
 * The keys that make two questions the same: the same subject, or the same words. Similar words are not enough, because
 * changing "read" to "write" is a smaller edit than any paraphrase.
 */
export function keysOf({ question, about, topic }: AskedQuestion): [string, ...string[]] {
  const normalized = question
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’“”"'`]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  const wordsKey = `words/${sha256(normalized.replace(/ ?[?.!]{1,9}$/, '')).slice(0, 24)}`;
  const itemWordsKey = `${wordsKey}/${about ?? NO_ITEM}`;
  return topic === null ? [itemWordsKey, wordsKey] : [topicKey(about, topic), itemWordsKey, wordsKey];
}

export function isYes(answer: string): boolean {
  return /^(y|yes|yep|ok|okay|sure|approved?|agreed|go|do it|ship it|proceed)(?![\w-])/i.test(answer);
}

/**
 * "Use Postgres" answers the same question about any item. A yes to "May I drop the table?" applies to one item only.
 */
export function keysSettledBy(answer: string, keys: readonly string[]): string[] {
  if (!isYes(answer)) return [...keys];
  return keys.map((key) =>
    /^words\/\w+$/.test(key) && !keys.includes(`${key}/${NO_ITEM}`) ? `${key}/${NO_ITEM}` : key,
  );
}

/** Whether two rulings answer the same question, so that the later ruling replaces the earlier. */
export function answerSameQuestion(earlier: readonly string[], later: readonly string[]): boolean {
  return later.some((key) => !key.endsWith(`/${NO_ITEM}`) && earlier.includes(key));
}

/** The keys of the questions that a ruling itself answers. A yes about an item says nothing of the question without it. */
export function questionsAnswered({ settles, items }: { settles: string[]; items: string[] }): string[] {
  return items.length === 0 ? settles : settles.filter((key) => !key.endsWith(`/${NO_ITEM}`));
}

export function topicKey(about: string | null, topic: string): string {
  return `topic/${about ?? ''}/${topic}`;
}

/** "Node version", "node_version" and "node-version" are one topic. */
export function asTopic(written: string | null | undefined): string | null {
  const topic = oneLine(written ?? '')
    .toLowerCase()
    .replace(/[\s_-]+/g, '-');
  return clip(topic, 100) || null;
}

/** The newest of the rulings that answers a question. */
export function findSettlingRuling<Candidate extends { settles: string[] }>(
  rulings: readonly Candidate[],
  keys: readonly string[],
): Candidate | null {
  return rulings.findLast(({ settles }) => settles.some((key) => keys.includes(key))) ?? null;
}
