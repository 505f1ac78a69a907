import { runInNewContext } from 'node:vm';
import { messageOf } from '../errors.js';
import { SECOND } from '../time/duration.js';
import { splitLines } from './text.js';

/** One search may hold the process this long. The lease is renewed between searches. */
const SEARCH_WITHIN = 2 * SECOND;

/** What is wrong with a regular expression that the author typed, if anything. */
export function patternFault(pattern: string): string | null {
  try {
    return compile(pattern).test('') ? 'it matches every line' : null;
  } catch (error) {
    return messageOf(error).replace(/^.*: /s, '').toLowerCase();
  }
}

/** JavaScript's syntax, and the leading `(?i)` that most other tools take. */
function compile(pattern: string): RegExp {
  return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'i') : new RegExp(pattern);
}

/** The numbers of the lines that match, for each text. Null if the pattern takes too long, as some do for ever. */
export function matchingLines(pattern: string, texts: readonly string[]): number[][] | null {
  const regex = compile(pattern);
  const search = (): number[][] =>
    texts.map((text) => splitLines(text).flatMap((line, index) => (regex.test(line) ? index + 1 : [])));
  try {
    return runInNewContext('search()', { search }, { timeout: SEARCH_WITHIN });
  } catch {
    return null;
  }
}
