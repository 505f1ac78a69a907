import { DEFAULT_PRIORITY, type ItemState } from '../core/records/item.js';
import { query } from './query.js';
import type { Store } from './store.js';

const IN_STATE = "@state IN ('all', state)";
const ORDER = `ORDER BY coalesce(priority, ${DEFAULT_PRIORITY}), n DESC`;

const pageInState = query<[{ state: string; limit: number; offset: number }], { id: string }>(
  `SELECT 'item-' || n AS id FROM items WHERE ${IN_STATE} ${ORDER} LIMIT @limit OFFSET @offset`,
);
// A call to `search_form` leaves SQLite, and is slow. ASCII text, in which each character is one byte, does not need it.
const withWords = query<[{ state: string; words: string }], { n: number }>(`
  WITH words AS MATERIALIZED (SELECT value AS word FROM json_each(@words)),
    texts AS MATERIALIZED (
      SELECT n, priority,
        concat_ws(' ', ref, title, iif(labels = '[]', NULL, (SELECT group_concat(value, ' ') FROM json_each(labels)))) AS text
      FROM items WHERE ${IN_STATE}),
    forms AS MATERIALIZED (
      SELECT n, priority, iif(length(text) = octet_length(text), lower(text), search_form(text)) AS form FROM texts)
  SELECT n FROM forms WHERE NOT EXISTS (SELECT 1 FROM words WHERE NOT instr(form, word) AND word <> 'item-' || n) ${ORDER}`);
const newest = query<[number], { id: string }>('SELECT id FROM items WHERE source IS NULL ORDER BY n DESC LIMIT ?');

/**
 * The ids of the items that have each word in their title, tracker id or labels, the highest priority first. The words
 * are in `searchForm`, and are never patterns.
 */
export function idsWithWords(store: Store, words: readonly string[], state: ItemState | 'all'): string[] {
  return withWords.all(store, { state, words: JSON.stringify(words) }).map(({ n }) => `item-${n}`);
}

/** One page of the ids of the items in a state, the highest priority first. */
export function idsInState(store: Store, state: ItemState | 'all', limit: number, offset: number): string[] {
  return pageInState.all(store, { state, limit, offset }).map(({ id }) => id);
}

/** The ids of the items that are in no tracker, the newest first. */
export function newestOwnIds(store: Store, limit: number): string[] {
  return newest.all(store, limit).map(({ id }) => id);
}
