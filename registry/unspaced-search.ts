import type { Entry } from '../core/records/entry.js';
import { fullTextQueryOf } from '../store/entries.js';
import type { RecallScope } from '../store/recall-scope.js';
import type { Store } from '../store/store.js';
import { type SoughtWord, scanUnspacedEntries } from '../store/unspaced-entries.js';

const HAS_UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const BEFORE_MATCH = 60;

/** The matches that the word index misses, because they are inside text that has no spaces. */
export function unspacedMatches(
  store: Store,
  words: readonly string[],
  operator: 'AND' | 'OR',
  scope: RecallScope | null,
): Pick<Entry, 'id' | 'kind'>[] {
  const sought = words.map((word) => ({ ...patternsFor(word), match: fullTextQueryOf([word], 'AND') }));
  const needed = operator === 'AND' ? words.length : 1;
  return scanUnspacedEntries(store, sought, needed, fullTextQueryOf(words, operator), scope);
}

/** "Redis" is in "修复Redis连接", and "red" is not. A word holds no character that GLOB treats specially. */
function patternsFor(word: string): Pick<SoughtWord, 'like' | 'glob'> {
  const characters = [...word.toLowerCase()];
  if (characters.every((character) => HAS_UNSPACED.test(character))) return { like: `%${word}%`, glob: null };
  const boundary = (edge = ''): string => (HAS_UNSPACED.test(edge) ? '' : '[^0-9a-zà-ԯ]');
  // LIKE ignores the case of ASCII letters only, so any other letter that has a case becomes a wildcard.
  const loosely = word.replace(/(?![a-zA-Z])\p{Cased}/gu, '_');
  return {
    like: `%${loosely}%`,
    glob: `*${boundary(characters[0])}${characters.join('')}${boundary(characters.at(-1))}*`,
  };
}

/** Splits the runs that have no spaces into their words, by ICU's dictionary. A lone kana is grammar, and is dropped. */
export function splitUnspaced(words: readonly string[]): string[] {
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
  const split = (word: string): string[] =>
    [...segmenter.segment(word)]
      .filter(({ segment, isWordLike }) => isWordLike && !/^[\p{sc=Hiragana}的了]$/u.test(segment))
      .map(({ segment }) => segment);
  return [...new Set(words.flatMap((word) => (HAS_UNSPACED.test(word) ? split(word) : word)))];
}

/** The text from a little before the first of the words. */
export function textFromMatch(text: string, words: readonly string[]): string {
  const folded = text.toLowerCase();
  const places = words.map((word) => folded.indexOf(word.toLowerCase())).filter((place) => place >= 0);
  const start = places.length > 0 ? Math.min(...places) - BEFORE_MATCH : 0;
  return start > 0 ? `…${text.slice(start).replace(/^\p{Surrogate}/u, '')}` : text;
}
