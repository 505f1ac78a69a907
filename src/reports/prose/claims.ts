const NUMBER_WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen twenty'
).split(' ');

/** Words that give a quantity without a figure. */
const QUANTITY =
  /^(thirty|forty|fifty|sixty|seventy|eighty|ninety|(hundred|thousand|[mb]illion|dozen|quarter|third|fifth|tenth)s?|half|once|twice|thrice|(double|triple|halve)d?|couple|pair|both|all|every\w*|none|neither|most|majority|per ?cent|dollars?|cents?|tokens?|(second|minute|hour|day|week|month|year)s?|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october|november|december)$/;

/** Words that say how work stands, by their stem. */
const OUTCOME =
  /^(unverified|verif|pass|fail|merg|finish|complet|done|succe|fix|clear|cancel|clos|ship|deploy|push|accept|approv|safe)/;

/** A figure, a time, an id, a path or an address: anything with a digit in it, or with a joint between two letters. */
const TOKEN = /[$€£]?[\p{L}\p{N}]+(?:[-_.,:/@#]+[\p{L}\p{N}]+)*%?|\p{N}/gu;

export interface Claims {
  /** Figures, ids and quoted titles. Prose may neither add one nor lose one. */
  exact: Set<string>;
  /** Words of quantity and of outcome. Prose may not add one. */
  worded: Set<string>;
}

/** What can be checked in a piece of text. A figure is the same in digits and in words. */
export function claimsIn(text: string): Claims {
  const claims: Claims = { exact: new Set(), worded: new Set() };
  const unquoted = text.replace(/[“"]([^“”"]*)[”"]/g, (_, title: string) => {
    claims.exact.add(`“${title.trim().replace(/[.,]$/, '').toLowerCase()}”`);
    return ' ';
  });
  for (const token of unquoted.toLowerCase().match(TOKEN) ?? []) {
    if (/[\p{N}_./@#:]/u.test(token)) {
      claims.exact.add(token.replace(/(?<=\d),(?=\d{3})/g, ''));
      continue;
    }
    for (const word of token.split(/[-,]/)) {
      const [n, stem] = [NUMBER_WORDS.indexOf(word), OUTCOME.exec(word)?.[0]];
      if (n >= 0) claims.exact.add(String(n));
      else if (stem) claims.worded.add(stem);
      else if (QUANTITY.test(word)) claims.worded.add(word.replace(/s$/, ''));
    }
  }
  return claims;
}

/** Whether prose claims what the facts do, and no more. "One" is as often a pronoun as a figure, so it may be lost. */
export function keepsTo(facts: string, prose: string): boolean {
  const [given, made] = [claimsIn(facts), claimsIn(prose)];
  return (
    [...made.exact].every((claim) => given.exact.has(claim)) &&
    [...made.worded].every((claim) => given.worded.has(claim)) &&
    [...given.exact].every((claim) => claim === '1' || made.exact.has(claim))
  );
}
