/** Puts a model's words in quotation marks that they cannot close, so that none of them reads as Steward's own. */
export function quoteModel(words: string): string {
  return `“${words
    .replace(/[“„‟«〝]/g, '‘')
    .replace(/[”»〞〟″ˮ]/g, '’')
    .replace(/["＂]/g, "'")}”`;
}
