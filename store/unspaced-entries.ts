/**
 * The word index takes a run of Chinese or Japanese for one word, together with any name inside the run. So the entries
 * that hold such text are also scanned.
 */

import type { Entry } from '../core/records/entry.js';
import { query } from './query.js';
import { IN_SCOPE, type RecallScope, type ScopeParameters, scopeParameters } from './recall-scope.js';
import type { Store } from './store.js';

/** In UTF-8, the first bytes of the scripts that put no spaces around a word, and of a few others. */
const FIRST_BYTES = 'e0 e1 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ef'.split(' ');

/**
 * True of any entry that holds such a script. A GLOB would be exact, but is too slow for a large artifact. The index
 * `unspaced_entries` has the same condition, and SQLite uses it only if the two match.
 */
export const MAY_BE_UNSPACED = `octet_length(title || text) > length(title || text)
  AND (${FIRST_BYTES.map((byte) => `instr(CAST(title || text AS BLOB), x'${byte}')`).join(' OR ')})`;

/** One word of a query. */
export interface SoughtWord {
  /** A quick first test, with LIKE. */
  like: string;
  /** The exact test of text in lower case. Null if `like` is exact. */
  glob: string | null;
  /** Its query of the word index, which knows its other forms. */
  match: string;
}

type Parameters = ScopeParameters & { words: string; needed: number; match: string };

const scan = query<[Parameters], Pick<Entry, 'id' | 'kind'>>(`
  WITH words AS MATERIALIZED (
    SELECT key, value ->> 'like' AS loosely, value ->> 'glob' AS exactly, value ->> 'match' AS indexed_as FROM json_each(@words))
  SELECT e.id, e.kind FROM entries e WHERE ${MAY_BE_UNSPACED} AND ${IN_SCOPE}
    AND e.n NOT IN (SELECT rowid FROM entry_words WHERE entry_words MATCH @match)
    AND @needed <= (
      SELECT count(*) FROM words
      WHERE ((e.title LIKE loosely OR e.text LIKE loosely)
          AND (exactly IS NULL OR fold(concat(' ', e.title, ' ', e.text, ' ')) GLOB exactly))
        OR (@needed > 1 AND (key, e.n) IN (SELECT key, f.rowid FROM words, entry_words f WHERE entry_words MATCH indexed_as)))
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
