import { StewardError } from '../core/errors.js';
import type { Entry, Hit } from '../core/records/entry.js';
import { ENTRY_KINDS, type RecallResult, WITHHELD } from '../core/records/entry.js';
import type { Ruling } from '../core/records/ruling.js';
import { WARRANT_WORDS, whyNotInForce } from '../core/records/ruling.js';
import { clip, oneLine } from '../core/text/text.js';
import { count, listOf } from '../core/text/words.js';
import type { RecallScope } from '../store/entries.js';
import { bestMatches, countEntries, countMatches, findEntry, fullTextQueryOf } from '../store/entries.js';
import { getRuling, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { keywordsOf } from './keywords.js';

/** Parts that are joined, as in a name or an id, count as one word and must appear next to each other. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-_.'’][\p{L}\p{N}\p{M}]+)*/gu;
const MAX_WORDS = 32;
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
  const { withheld, ...searched } = countEntries(store);
  const queryWords = [...new Set(text.match(WORD))];
  const words = queryWords.slice(0, MAX_WORDS).map((word) => word.slice(0, MAX_WORD_LENGTH));

  const exact = search(store, words, 'AND', visibility, limit);
  const loose = exact.total === 0 && words.length > 1 ? search(store, keywordsOf(text), 'OR', visibility, limit) : null;
  const found = loose ?? exact;
  const entryById = words.length === 1 ? findEntry(store, text.trim().toLowerCase(), visibility) : null;
  const all = [...(entryById ? [hitFor(store, entryById)] : []), ...found.hits];
  const hits = all.filter(({ id }, index) => all.findIndex((hit) => hit.id === id) === index).slice(0, limit);
  const more = Math.max(0, found.total - hits.filter(({ id }) => found.matched.includes(id)).length);

  const kinds = ENTRY_KINDS.flatMap((kind) => (searched[kind] > 0 ? count(searched[kind], kind) : []));
  const emptyResult = kinds.length > 0 ? 'nothing-matched' : 'nothing-stored';
  const result = hits.length > 0 ? 'found' : emptyResult;
  const summary = [
    kinds.length > 0 ? `Searched ${listOf(kinds)}.` : 'Nothing is stored yet, so there was nothing to search.',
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
  const match = fullTextQueryOf(words, operator);
  const matches = words.length > 0 ? bestMatches(store, match, visibility, limit) : [];
  if (matches.length === 0) return { hits: [], matched: [], total: 0 };
  const rulingIds = rulingsWithWords(store, words, operator).slice(0, MAX_RULINGS);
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
    ],
    matched: [...rulingIds, ...matches.map(({ id }) => id)],
    total: matches.length < limit ? matches.length : countMatches(store, match, visibility),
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
    excerpt: clip(oneLine(excerpt), 400),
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
  return entry?.kind === 'ruling' ? { ...entry, title: sayRulingStatus(getRuling(store, entry.id)) } : entry;
}

export function resolveEntry(store: Store, name: string): Entry {
  const entry = openEntry(store, name);
  if (entry) return entry;
  throw new StewardError('not-found', `There is no "${clip(name, 60)}". Give the id of a hit, such as chapter-3.1.2.`);
}
