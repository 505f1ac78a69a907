const NUMBER_WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen twenty'
).split(' ');

/** The only words that a model may add. None of them states a quantity, a cause, a direction or an outcome. */
const JOINING_WORDS = new Set(
  `a an the and or but also as at by for from in into of on to with while which that this these those it its they them their
  there here is are was were be been has have had you your steward meanwhile however though although other among`.split(
    /\s+/,
  ),
);

/** Stems of words that signal bad or doubtful news. A model may not drop any of them. */
const BAD_NEWS =
  /^(not|no|never|none|nothing|nobody|cannot|fail|stop|unverifi|broke|cancel|late|unknown|overdue|miss|refus|wait|drift)$/;
/** Stems of words that signal good news. A model may use one with a title only if the facts do. */
const GOOD_NEWS = /^(pass|merged|verifi|finished|done|clear|ready|accepted)$/;

/**
 * A word, a figure, a time, an id, a path or an address. Punctuation between letters or digits is part of the token.
 */
const TOKEN = /[$€£]?[\p{L}\p{N}]+(?:[-_.,:/@#]+[\p{L}\p{N}]+)*%?|\p{N}/gu;
const TITLE = /[“"]([^“”"]*)[”"]/g;

interface Claims {
  /** Figures, ids and quoted titles. A figure is the same in digits and in words. */
  exact: Set<string>;
  words: Set<string>;
}

/** "Fails" and "failed" have the same stem. Some verbs keep their tense, because "ready to merge" is not "merged". */
function stemOf(word: string): string {
  const keepsTense = /^(merged|closed|finished|accepted|dropped|parked|pass|miss)$/.test(word);
  if (keepsTense) return word;
  return word.replace(/(?<=...)(?:(?<=ss)es|(?<=p)ped|(?<=l)led|ed|ing|(?<!s)s)$/, '');
}

function claimsIn(text: string): Claims {
  const claims: Claims = { exact: new Set(), words: new Set() };
  const unquoted = text.replace(TITLE, (_, title: string) => {
    claims.exact.add(`“${title.trim().replace(/[.,]$/, '').toLowerCase()}”`);
    return ' ';
  });
  for (const token of unquoted.toLowerCase().match(TOKEN) ?? []) {
    if (/[\p{N}_./@#:]/u.test(token)) {
      claims.exact.add(token.replace(/(?<=\d),(?=\d{3})/g, ''));
      continue;
    }
    for (const word of token.split(/[-,]/)) {
      if (NUMBER_WORDS.includes(word)) claims.exact.add(String(NUMBER_WORDS.indexOf(word)));
      else if (!JOINING_WORDS.has(word)) claims.words.add(stemOf(word));
    }
  }
  return claims;
}

/** Every pair of a quoted title and a good-news word that are in the same sentence. */
function goodNewsIn(text: string): string[] {
  const sentences = text.match(/(?:[“"][^“”"]*[”"]|[^.!?]|[.!?](?!\s))+/g) ?? [];
  return sentences.map(claimsIn).flatMap(({ exact, words }) => {
    const titles = [...exact].filter((claim) => claim.startsWith('“'));
    const goodWords = [...words].filter((word) => GOOD_NEWS.test(word));
    return titles.flatMap((title) => goodWords.map((word) => `${title} ${word}`));
  });
}

/**
 * Whether the prose makes the same claims as the facts, and no others. The prose may reorder, join and shorten them,
 * using only their words. It may drop "one", which is as often a pronoun as a number.
 */
export function matchesFacts(facts: string, prose: string): boolean {
  const inFacts = claimsIn(facts);
  const inProse = claimsIn(prose);
  const goodNews = goodNewsIn(facts);
  const addsNothing =
    [...inProse.exact].every((claim) => inFacts.exact.has(claim)) &&
    [...inProse.words].every((word) => inFacts.words.has(word));
  const dropsNothing =
    [...inFacts.exact].every((claim) => claim === '1' || inProse.exact.has(claim)) &&
    [...inFacts.words].every((word) => !BAD_NEWS.test(word) || inProse.words.has(word));
  return addsNothing && dropsNothing && goodNewsIn(prose).every((pair) => goodNews.includes(pair));
}
