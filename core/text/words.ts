const SMALL_NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

export function formatNumber(n: number): string {
  return n.toLocaleString('en-US');
}

/** Reads 300000, 300,000, 300_000, 300k or 1.5M. */
export function parseCount(text: string): number | null {
  const [, digits, unit] =
    /^(\d{1,15}|\d{1,3}(?:[,_ ]\d{3}){1,4}|\d{1,9}\.\d+(?= ?[km])) ?([km])?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!digits) return null;
  const amount = Number(digits.replace(/[,_ ]/g, ''));
  if (!unit) return Math.round(amount);
  return Math.round(amount * (unit === 'k' ? 1e3 : 1e6));
}

/** Picks the singular or the plural form for `n`. */
export function pluralize(n: number, singular: string, plural = `${singular}s`): string {
  return n === 1 ? singular : plural;
}

/** "1 item", "2,164 items". */
export function count(n: number, singular: string, plural?: string): string {
  return `${formatNumber(n)} ${pluralize(n, singular, plural)}`;
}

/** A number for use in a sentence: a word below ten, digits from ten up. */
export function numberInWords(n: number): string {
  return SMALL_NUMBERS[n] ?? formatNumber(n);
}

/** `count` for prose: "no items", "one item", "28 items". */
export function countInWords(n: number, singular: string, plural?: string): string {
  return `${numberInWords(n)} ${pluralize(n, singular, plural)}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(parts: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(parts);
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Adds a capital letter and a full stop if they are missing. */
export function asSentence(text: string): string {
  return capitalize(/[.?!…]$/.test(text) ? text : `${text}.`);
}

/** Lists at most `limit` parts, and says how many are left out: "a, b and 4 more". */
export function someOf(parts: readonly string[], limit: number): string {
  return listOf(
    parts.length > limit ? [...parts.slice(0, limit), `${formatNumber(parts.length - limit)} more`] : parts,
  );
}
