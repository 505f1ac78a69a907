import { StewardError } from '../core/errors.js';
import type { Entry, Hit } from '../core/records/entry.js';
import { ENTRY_KINDS, type RecallResult, WITHHELD } from '../core/records/entry.js';
import type { Ruling } from '../core/records/ruling.js';
import { WARRANT_WORDS, whyNotInForce } from '../core/records/ruling.js';
import { clip, oneLine } from '../core/text/text.js';
import { count, listOf } from '../core/text/words.js';
import { bestMatches, countEntries, countMatches, findEntry, fullTextQueryOf } from '../store/entries.js';
import type { RecallScope } from '../store/recall-scope.js';
import { getRuling, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { keywordsOf } from './keywords.js';
import { claimWarningFor } from './refuted-claims.js';
import { splitUnspaced, textFromMatch, unspacedMatches } from './unspaced-search.js';

/** Parts that are joined, as in a name or an id, count as one word and must appear next to each other. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-_.'’][\p{L}\p{N}\p{M}]+)*/gu;
const MAX_WORDS = 32;
const MAX_KEYWORDS = 40;
const MAX_WORD_LENGTH = 200;
const MAX_RULINGS = 5;
const DEFAULT_LIMIT = 10;

/**
 * Searches the record. Any text is a valid query. An entry must contain every word. If none does, entries with some of
 * the words are returned, and the summary says so. Rulings come first, so that decisions are seen before other text.
 */
export function recall(
  store: Store,
  text: string,
  visibility: RecallScope | null = null,
  limit = DEFAULT_LIMIT,
): RecallResult {
  const { withheld, ...searched } = countEntries(store, visibility);
  const queryWords = [...new Set(text.match(WORD))];
  const words = queryWords.slice(0, MAX_WORDS).map((word) => word.slice(0, MAX_WORD_LENGTH));

  const exact = search(store, words, 'AND', visibility, limit);
  const isSeveralWords = splitUnspaced(words).length > 1;
  const keywords = splitUnspaced(keywordsOf(text)).slice(0, MAX_KEYWORDS);
  const loose = exact.total === 0 && isSeveralWords ? search(store, keywords, 'OR', visibility, limit) : null;
  const found = loose ?? exact;
  const entryById = words.length === 1 ? findEntry(store, text.trim().toLowerCase(), visibility) : null;
  const all = [...(entryById ? [hitFor(store, entryById)] : []), ...found.hits];
  const hits = all.filter(({ id }, index) => all.findIndex((hit) => hit.id === id) === index).slice(0, limit);
  const more = Math.max(0, found.total - hits.filter(({ id }) => found.matched.includes(id)).length);

  const kinds = ENTRY_KINDS.flatMap((kind) => (searched[kind] > 0 ? count(searched[kind], kind) : []));
  const isStoreEmpty = kinds.length === 0 && !visibility?.given;
  const emptyResult = isStoreEmpty ? 'nothing-stored' : 'nothing-matched';
  const result = hits.length > 0 ? 'found' : emptyResult;
  const summary = [
    kinds.length > 0 && `Searched ${listOf(kinds)}.`,
    isStoreEmpty && 'Nothing is stored yet, so there was nothing to search.',
    visibility?.given &&
      (visibility.lastEntry === 0
        ? 'This work can recall only its own chapters and artifacts.'
        : 'The author shares only rulings, and the work that models were given.'),
    result === 'nothing-matched' &&
      (words.length > 0 ? 'Nothing matched.' : 'Nothing matched: the query has no words.'),
    result === 'found' && loose && 'Nothing holds every word, so these hold some.',
    queryWords.length > words.length && `Only the first ${MAX_WORDS} words were used.`,
    more > 0 && `${count(more, 'more match is', 'more matches are')} not shown.`,
    withheld > 0 &&
      `${count(withheld, 'artifact holds a secret, and is', 'artifacts hold secrets, and are')} withheld.`,
  ];
  return { result, searched, withheld, words, hits, more, summary: summary.filter(Boolean).join(' ') };
}

function search(
  store: Store,
  words: readonly string[],
  operator: 'AND' | 'OR',
  visibility: RecallScope | null,
  limit: number,
): { hits: Hit[]; matched: string[]; total: number } {
  if (words.length === 0) return { hits: [], matched: [], total: 0 };
  const match = fullTextQueryOf(words, operator);
  const matches = bestMatches(store, match, visibility, limit);
  const unspaced = unspacedMatches(store, words, operator, visibility);
  if (matches.length + unspaced.length === 0) return { hits: [], matched: [], total: 0 };
  const unspacedEntries = unspaced.slice(0, limit).flatMap(({ id }) => findEntry(store, id, visibility) ?? []);
  const rulingIds = [
    ...rulingsWithWords(store, words, operator),
    ...unspaced.filter(({ id, kind }) => kind === 'ruling' && getRuling(store, id).stands).map(({ id }) => id),
  ]
    .filter((id) => visibility?.given?.rulings.includes(id) ?? true)
    .slice(0, MAX_RULINGS);
  const rulings = rulingIds
    .flatMap((id) => withSuccessor(store, id))
    .flatMap((id) => findEntry(store, id, visibility) ?? [])
    .map((entry) => hitFor(store, entry));
  const conflicting = rulings.filter(({ conflictsWith }) => conflictsWith !== null);
  const others = rulings.filter(({ conflictsWith }) => conflictsWith === null);
  return {
    hits: [
      ...conflicting,
      ...others,
      ...matches.map(({ excerpt, ...match }) => hitFor(store, { ...match, text: excerpt })),
      ...unspacedEntries.map((entry) => hitFor(store, { ...entry, text: textFromMatch(entry.text ?? '', words) })),
    ],
    matched: [...rulingIds, ...[...matches, ...unspacedEntries].map(({ id }) => id)],
    total: unspaced.length + (matches.length < limit ? matches.length : countMatches(store, match, visibility)),
  };
}

/**
 * A superseded ruling is always shown with the ruling that replaces it now, even if that one does not match the query.
 */
function withSuccessor(store: Store, id: string): string[] {
  let latest = getRuling(store, id);
  while (latest.end?.how === 'superseded' && latest.end.note) latest = getRuling(store, latest.end.note);
  return latest.id === id ? [id] : [latest.id, id];
}

function hitFor(store: Store, { kind, id, title, text }: Entry): Hit {
  const ruling = kind === 'ruling' ? getRuling(store, id) : null;
  const excerpt = text === null ? WITHHELD : text.slice(0, 1000).trim() || title;
  return {
    kind,
    id,
    title: clip(title, 200),
    excerpt: [claimWarningFor(store, { kind, id }), clip(oneLine(excerpt), 400)].filter(Boolean).join(' '),
    standing: ruling && sayRulingStatus(ruling),
    conflictsWith: ruling?.end?.how === 'superseded' ? ruling.end.note : (ruling?.supersedes ?? null),
  };
}

function sayRulingStatus(ruling: Ruling): string {
  const replaces = ruling.supersedes ? `, in place of ${ruling.supersedes}` : '';
  return `${WARRANT_WORDS[ruling.warrant]}; it ${whyNotInForce(ruling) ?? `is in force${replaces}`}`;
}

/** Returns a whole entry. For a ruling, the title gives its warrant and whether it is in force. */
export function openEntry(store: Store, name: string, visibility: RecallScope | null = null): Entry | null {
  const entry = findEntry(store, name.trim().toLowerCase(), visibility);
  const warning = entry?.kind === 'chapter' && claimWarningFor(store, entry);
  if (entry && warning) return { ...entry, text: `${warning}\n\n${entry.text}` };
  return entry?.kind === 'ruling' ? { ...entry, title: sayRulingStatus(getRuling(store, entry.id)) } : entry;
}

export function resolveEntry(store: Store, name: string): Entry {
  const entry = openEntry(store, name);
  if (entry) return entry;
  throw new StewardError('not-found', `There is no "${clip(name, 60)}". Give the id of a hit, such as chapter-3.1.2.`);
}
