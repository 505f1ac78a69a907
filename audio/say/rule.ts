/** A pattern of written text, and a function that gives its spoken form. A group that did not match is undefined. */
export type Rule = [pattern: RegExp, toSpoken: (match: string, ...groups: (string | undefined)[]) => string];

/** Spells text letter by letter. The letters are joined with hyphens, because a voice reads a lone A as the article. */
export function spellOut(letters: string): string {
  return [...letters.toUpperCase()].join('-');
}
