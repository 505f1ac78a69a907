import { inertText } from './forge-text.js';

/** `#12`, `owner/repo#12`, `GH-12` or an issue's address, as a word of its own. */
const REFERENCE =
  /(?<![^\s(])((?:(?:[\w.-]+\/[\w.-]+)?#|gh-|https?:\/\/[\w.:/-]+\/(?:issues|pulls?|merge_requests)\/)\d+)\b/i;

/** A forge can be given its own words for closing an issue, so only these are known to close nothing. */
const HARMLESS_WORD = /(?:^|[\s(])(?:refs?|see|in|of|for|from|to|with|by|on|at|since|like|after|before) $/i;
const LIST_SEPARATOR = /^,? (?:and |or )?$/;

/**
 * Like `inertText`, but a reference stays a link that a search finds. A forge closes an issue only for the word just
 * before it, so "ref" is put there unless that word is harmless.
 */
export function inertWithLinks(text: string): string {
  // Text and references take turns, starting with text.
  const parts = text.split(REFERENCE);
  const spell = (part: string, index: number): string => {
    if (index % 2 === 0) return inertText(part);
    const before = parts[index - 1] ?? '';
    const continuesList = index > 1 && LIST_SEPARATOR.test(before);
    return continuesList || HARMLESS_WORD.test(before) ? part : `ref ${part}`;
  };
  return parts.map(spell).join('');
}
