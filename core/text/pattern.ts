import { runInNewContext } from 'node:vm';
import { messageOf } from '../errors.js';
import { SECOND } from '../time/duration.js';
import { splitLines } from './text.js';

/** One search may block the process for this long. The lease is renewed between searches. */
const SEARCH_TIMEOUT = 2 * SECOND;

/** What is wrong with a regular expression that the author or a model typed, if anything. */
export function patternFault(pattern: string): string | null {
  try {
    return compile(pattern).test('') ? 'it matches every line' : null;
  } catch (error) {
    return messageOf(error).replace(/^.*: /s, '').toLowerCase();
  }
}

/** Accepts JavaScript's syntax, and also the leading `(?i)` that most other tools accept. */
function compile(pattern: string): RegExp {
  return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'i') : new RegExp(pattern);
}

/** The numbers of the matching lines in each text. Null if the search takes too long: some patterns never finish. */
export function matchingLines(pattern: string, texts: readonly string[]): number[][] | null {
  const regex = compile(pattern);
  const search = (): number[][] =>
    texts.map((text) => splitLines(text).flatMap((line, index) => (regex.test(line) ? index + 1 : [])));
  try {
    return runInNewContext('search()', { search }, { timeout: SEARCH_TIMEOUT });
  } catch {
    return null;
  }
}
