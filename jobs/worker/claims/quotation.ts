/** Compares a quotation with a text, as a careful reader would. */

import { REDACTED } from '../../../core/secrets/redactor.js';
import { printable, splitLines } from '../../../core/text/text.js';

const MIN_WORDS = 2;
const MIN_LETTERS = 8;
/** A text that repeats a quotation more often than this is searched no further. */
const MAX_MATCHES = 10_000;

export interface LineRange {
  line: number;
  lastLine: number;
}

/** Leaves out what a faithful copy may change: white space, terminal codes, and the style of quotation marks and dashes. */
export function comparable(text: string): string {
  return printable(text)
    .normalize('NFKC')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐-―]/g, '-')
    .replace(/\s+/g, '');
}

/** Each ideograph counts as a word, because those scripts have no spaces. */
export function wordsOf(text: string): string[] {
  const words = text.replaceAll(REDACTED, ' ').toLowerCase();
  return words.match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}])+/gu) ?? [];
}

/** The quotation as given, and without what is often copied along with one: line numbers, marks around it, an ellipsis. */
export function formsOf(quote: string): string[] {
  const unnumbered = quote.replace(/^ *\d+(?:\t|→|: )/gm, '');
  const bare = unnumbered
    .trim()
    .replace(/^```\w*\n(.*)```$|^[`"“](.*)[`"”]$/s, '$1$2')
    .replace(/^(?:…|\.{3})|(?:…|\.{3})$/g, '');
  return [...new Set([quote, unnumbered, bare])];
}

/** A short quotation could be found almost anywhere, so it shows nothing unless it is all that the text holds. */
export function isTrivial(quote: string, text: string): boolean {
  const words = wordsOf(quote);
  if (words.length > 0 && comparable(quote) === comparable(text)) return false;
  return words.length < MIN_WORDS || words.join('').length < MIN_LETTERS;
}

/** The lines of each place in the text that holds the quotation. */
export function matchesOf(quote: string, text: string): LineRange[] {
  const wanted = comparable(quote);
  if (wanted === '') return [];
  // Only "\n" ends a line, as in the tool that the model read the file with.
  const lines = text.split('\n').map((line) => comparable(splitLines(line).join('')));
  const whole = lines.join('');
  let total = 0;
  const ends = lines.map((line) => {
    total += line.length;
    return total;
  });
  const lineAt = (offset: number, from: number): number => {
    let line = from;
    while ((ends[line - 1] ?? Infinity) <= offset) line += 1;
    return line;
  };
  const matches: LineRange[] = [];
  for (let at = whole.indexOf(wanted); at >= 0 && matches.length < MAX_MATCHES; at = whole.indexOf(wanted, at + 1)) {
    const line = lineAt(at, matches.at(-1)?.line ?? 1);
    matches.push({ line, lastLine: lineAt(at + wanted.length - 1, line) });
  }
  return matches;
}

/** True if the quotation holds nothing that the model had not written itself, in a command or an address. */
export function isEcho(quote: string, written: string): boolean {
  const unescaped = written.replace(/\\[nt]/g, ' ');
  const known = new Set([...wordsOf(written), ...wordsOf(unescaped)]);
  const words = wordsOf(quote);
  return words.every((word) => known.has(word)) || wordsOf(unescaped).join('').includes(words.join(''));
}
