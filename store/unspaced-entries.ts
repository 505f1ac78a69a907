/**
 * The word index takes a run of Chinese or Japanese for one word, together with any name inside the run. So the entries
 * that hold such text are also scanned.
 */

import type { Entry } from '../core/records/entry.js';
import { query } from './query.js';
import { IN_SCOPE, type RecallScope, type ScopeParameters, scopeParameters } from './recall-scope.js';
import type { Store } from './store.js';

/**
 * The ranges of Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean, which put no spaces around a word. The index
 * `unspaced_entries` has the same ranges, and SQLite uses it only if they match exactly.
 */
export const UNSPACED = 'ก-໿က-႟ក-៿ᄀ-ᇿ々-鿿가-힣豈-﫿ｦ-ﾟ𠀀-𲎯';

/** One word of a query, as a GLOB pattern for the scan and as a query of the word index. */
export interface SoughtWord {
  glob: string;
  match: string;
}

type Parameters = ScopeParameters & { words: string; needed: number; match: string };

const scan = query<[Parameters], Pick<Entry, 'id' | 'kind'>>(`
  SELECT e.id, e.kind FROM entries e WHERE title || text GLOB '*[${UNSPACED}]*' AND ${IN_SCOPE}
    AND e.n NOT IN (SELECT rowid FROM entry_words WHERE entry_words MATCH @match)
    AND @needed <= (
      SELECT count(*) FROM json_each(@words) word
      WHERE fold(concat(' ', e.title, ' ', e.text, ' ')) GLOB word.value ->> 'glob'
        OR (@needed > 1 AND EXISTS (SELECT 1 FROM entry_words WHERE entry_words MATCH word.value ->> 'match' AND rowid = e.n)))
  ORDER BY e.n DESC`);

/** The entries that hold at least `needed` of the words, and that the query `match` does not find. Newest first. */
export function scanUnspacedEntries(
  store: Store,
  words: readonly SoughtWord[],
  needed: number,
  match: string,
  scope: RecallScope | null,
): Pick<Entry, 'id' | 'kind'>[] {
  return scan.all(store, { ...scopeParameters(scope), words: JSON.stringify(words), needed, match });
}
