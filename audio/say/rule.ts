/** A written form, and how it is said. A group that took no part in the match is undefined. */
export type Rule = [pattern: RegExp, said: (match: string, ...groups: (string | undefined)[]) => string];

/** Letter by letter. With hyphens, since a voice takes an A that stands alone for the article. */
export function spelt(letters: string): string {
  return [...letters.toUpperCase()].join('-');
}
