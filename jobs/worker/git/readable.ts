import type { Filter } from './filter.js';

/** Whether at least half of the words of `content` are in `other`. That tells tidied text from encrypted text. */
export function isMostlyIn(content: Buffer, other: Buffer): boolean {
  if (content.equals(other)) return true;
  const wordsOf = (bytes: Buffer): Set<string> => new Set(bytes.toString('latin1').match(/[\w\x80-\xff]+/g));
  const words = [...wordsOf(content)];
  const otherWords = wordsOf(other);
  return words.length > 0 && 2 * words.filter((word) => otherWords.has(word)).length >= words.length;
}

/**
 * Whether a file can be edited as git stores it. It can if its filter only tidies it, as nbstripout does. It cannot if
 * the filter encrypts it or replaces it with a pointer.
 */
export async function isReadableAsStored(filter: Filter, path: string, stored: Buffer): Promise<boolean> {
  const smudged = await filter.smudge(path, stored);
  if (smudged.equals(stored)) return true;
  return isMostlyIn(smudged, stored) && (await filter.clean(path, stored)).equals(stored);
}
