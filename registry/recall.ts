import { StewardError } from '../core/errors.js';
import type { Entry, Hit } from '../core/records/entry.js';
import { ENTRY_KINDS, type Recalled, WITHHELD } from '../core/records/entry.js';
import type { Ruling } from '../core/records/ruling.js';
import { WARRANT_WORDS, whyNotInForce } from '../core/records/ruling.js';
import { clip, oneLine } from '../core/text/text.js';
import { count, listOf } from '../core/text/words.js';
import type { Sight } from '../store/entries.js';
import { bestMatches, countEntries, countMatches, findEntry, matchOf } from '../store/entries.js';
import { getRuling, rulingsWithWords } from '../store/rulings.js';
import type { Store } from '../store/store.js';
import { tellingWords } from './telling-words.js';

/** Pieces that are joined as in a name or an id stay together, and are sought side by side. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-_.'’][\p{L}\p{N}\p{M}]+)*/gu;
const MOST_WORDS = 32;
const LONGEST_WORD = 200;
const MOST_RULINGS = 5;
const USUAL_HITS = 10;

/**
 * Searches the record for any text at all. An entry must hold every word; if none does, those that hold some are given,
 * and the summary says so. Rulings come first, so that what was decided is seen before what was merely written.
 */
export function recall(store: Store, text: string, sight: Sight | null = null, most = USUAL_HITS): Recalled {
  const { withheld, ...searched } = countEntries(store);
  const typed = [...new Set(text.match(WORD))];
  const words = typed.slice(0, MOST_WORDS).map((word) => word.slice(0, LONGEST_WORD));

  const exact = search(store, words, 'AND', sight, most);
  const loose = exact.total === 0 && words.length > 1 ? search(store, tellingWords(text), 'OR', sight, most) : null;
  const found = loose ?? exact;
  const named = words.length === 1 ? findEntry(store, text.trim().toLowerCase(), sight) : null;
  const all = [...(named ? [hitFor(store, named)] : []), ...found.hits];
  const hits = all.filter(({ id }, index) => all.findIndex((hit) => hit.id === id) === index).slice(0, most);
  const more = Math.max(0, found.total - hits.filter(({ id }) => found.matched.includes(id)).length);

  const kinds = ENTRY_KINDS.flatMap((kind) => (searched[kind] > 0 ? count(searched[kind], kind) : []));
  const result = hits.length > 0 ? 'found' : kinds.length > 0 ? 'nothing-matched' : 'nothing-stored';
  const summary = [
    kinds.length > 0 ? `Searched ${listOf(kinds)}.` : 'Nothing is stored yet, so there was nothing to search.',
    result === 'nothing-matched' &&
      (words.length > 0 ? 'Nothing matched.' : 'Nothing matched: the query has no words.'),
    result === 'found' && loose && 'Nothing holds every word, so these hold some.',
    typed.length > words.length && `Only the first ${MOST_WORDS} words were used.`,
    more > 0 && `${count(more, 'more match is', 'more matches are')} not shown.`,
    withheld > 0 &&
      `${count(withheld, 'artifact holds a secret, and is', 'artifacts hold secrets, and are')} withheld.`,
  ];
  return { result, searched, withheld, words, hits, more, summary: summary.filter(Boolean).join(' ') };
}

function search(
  store: Store,
  words: readonly string[],
  needs: 'AND' | 'OR',
  sight: Sight | null,
  most: number,
): { hits: Hit[]; matched: string[]; total: number } {
  const match = matchOf(words, needs);
  const matches = words.length > 0 ? bestMatches(store, match, sight, most) : [];
  if (matches.length === 0) return { hits: [], matched: [], total: 0 };
  const ruled = rulingsWithWords(store, words, needs).slice(0, MOST_RULINGS);
  const rulings = ruled
    .flatMap((id) => withSuccessor(store, id))
    .flatMap((id) => findEntry(store, id, sight) ?? [])
    .map((entry) => hitFor(store, entry))
    .sort((a, b) => Number(b.conflictsWith !== null) - Number(a.conflictsWith !== null));
  return {
    hits: [...rulings, ...matches.map(({ excerpt, ...match }) => hitFor(store, { ...match, text: excerpt }))],
    matched: [...ruled, ...matches.map(({ id }) => id)],
    total: matches.length < most ? matches.length : countMatches(store, match, sight),
  };
}

/** A ruling that was overtaken is never shown without the one that stands now, whatever words that has. */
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
    standing: ruling && sayStanding(ruling),
    conflictsWith: ruling?.end?.how === 'superseded' ? ruling.end.note : (ruling?.supersedes ?? null),
  };
}

function sayStanding(ruling: Ruling): string {
  const replaces = ruling.supersedes ? `, in place of ${ruling.supersedes}` : '';
  return `${WARRANT_WORDS[ruling.warrant]}; it ${whyNotInForce(ruling) ?? `is in force${replaces}`}`;
}

/** One entry, whole. A ruling's title is how it stands. */
export function openEntry(store: Store, name: string, sight: Sight | null = null): Entry | null {
  const entry = findEntry(store, name.trim().toLowerCase(), sight);
  return entry?.kind === 'ruling' ? { ...entry, title: sayStanding(getRuling(store, entry.id)) } : entry;
}

export function resolveEntry(store: Store, name: string): Entry {
  const entry = openEntry(store, name);
  if (entry) return entry;
  throw new StewardError('not-found', `There is no "${clip(name, 60)}". Give the id of a hit, such as chapter-3.1.2.`);
}
