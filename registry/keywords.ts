const STOP_WORDS = new Set(
  `a about after all also an and any are as at be been before but by can could did do does for from go had has have how i if in into is it its
  just may me more must my need no not now of ok okay on one or our shall should so some still than that the their them then there these they this
  to up us use used using want was we were what when where whether which who why will with would yes you your`.split(
    /\s+/,
  ),
);
const MAX_WORDS = 40;

/** The distinct words of a text, without common English words. */
export function keywordsOf(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu))]
    .filter((word) => !STOP_WORDS.has(word))
    .slice(0, MAX_WORDS);
}
