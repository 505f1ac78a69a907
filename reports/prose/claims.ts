const NUMBER_WORDS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen twenty'
).split(' ');

/** The only words that prose may bring of its own. None gives a quantity, a cause, a direction or an outcome. */
const JOINING = new Set(
  `a an the and or but also as at by for from in into of on to with while which that this these those it its they them their
  there here is are was were be been has have had you your steward meanwhile however though although other among`.split(
    /\s+/,
  ),
);

/** Words that make news bad or doubtful. Prose may not lose one. */
const GRAVE =
  /^(not|no|never|none|nothing|nobody|cannot|fail|stop|unverifi|broke|cancel|late|unknown|overdue|miss|refus|wait|drift)$/;
/** Words that make it good. Prose may not give one to another title than the facts do. */
const GOOD = /^(pass|merged|verifi|finished|done|clear|ready|accepted)$/;

/** A figure, a time, an id, a path or an address: anything with a digit in it, or with a joint between two letters. */
const TOKEN = /[$€£]?[\p{L}\p{N}]+(?:[-_.,:/@#]+[\p{L}\p{N}]+)*%?|\p{N}/gu;
const TITLE = /[“"]([^“”"]*)[”"]/g;

interface Claims {
  /** Figures, ids and quoted titles. A figure is the same in digits and in words. */
  exact: Set<string>;
  words: Set<string>;
}

/** "Fails" is "failed". But what is ready to merge is not merged, so a deed keeps its tense. */
function stemOf(word: string): string {
  return /^(merged|closed|finished|accepted|dropped|parked|pass|miss)$/.test(word)
    ? word
    : word.replace(/(?<=...)(?:(?<=ss)es|(?<=p)ped|(?<=l)led|ed|ing|(?<!s)s)$/, '');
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
      else if (!JOINING.has(word)) claims.words.add(stemOf(word));
    }
  }
  return claims;
}

/** Each title, with each good word of a sentence that it is in. */
function praiseIn(text: string): string[] {
  const sentences = text.match(/(?:[“"][^“”"]*[”"]|[^.!?]|[.!?](?!\s))+/g) ?? [];
  return sentences
    .map(claimsIn)
    .flatMap(({ exact, words }) =>
      [...exact].flatMap((title) =>
        [...words].flatMap((word) => (title.startsWith('“') && GOOD.test(word) ? `${title} ${word}` : [])),
      ),
    );
}

/**
 * Whether prose claims what the facts do, and no more. It may reorder, join and trim, but has only their words to do it
 * with. "One" is as often a pronoun as a figure, so it may be lost.
 */
export function keepsTo(facts: string, prose: string): boolean {
  const [given, made, praised] = [claimsIn(facts), claimsIn(prose), praiseIn(facts)];
  return (
    [...made.exact].every((claim) => given.exact.has(claim)) &&
    [...made.words].every((word) => given.words.has(word)) &&
    [...given.exact].every((claim) => claim === '1' || made.exact.has(claim)) &&
    [...given.words].every((word) => !GRAVE.test(word) || made.words.has(word)) &&
    praiseIn(prose).every((praise) => praised.includes(praise))
  );
}
