const SMALL = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

export function figure(n: number): string {
  return n.toLocaleString('en-US');
}

/** Reads 300000, 300,000, 300_000, 300k or 1.5M. */
export function parseCount(text: string): number | null {
  const [, digits, unit] =
    /^(\d{1,15}|\d{1,3}(?:[,_ ]\d{3}){1,4}|\d{1,9}\.\d+(?= ?[km])) ?([km])?$/.exec(text.trim().toLowerCase()) ?? [];
  return digits ? Math.round(Number(digits.replace(/[,_ ]/g, '')) * (unit === 'k' ? 1e3 : unit ? 1e6 : 1)) : null;
}

/** Picks the form that agrees with `n`. */
export function agree(n: number, one: string, many = `${one}s`): string {
  return n === 1 ? one : many;
}

/** "1 item", "2,164 items". */
export function count(n: number, one: string, many?: string): string {
  return `${figure(n)} ${agree(n, one, many)}`;
}

/** A number inside a sentence: words below ten, figures from there. */
export function numeral(n: number): string {
  return SMALL[n] ?? figure(n);
}

/** `count` for prose: "no items", "one item", "28 items". */
export function several(n: number, one: string, many?: string): string {
  return `${numeral(n)} ${agree(n, one, many)}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(parts: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(parts);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Gives the text a capital and a full stop, where it lacks them. */
export function sentence(text: string): string {
  return capital(/[.?!…]$/.test(text) ? text : `${text}.`);
}

/** A list that stops at `most`, and says how many it left out: "a, b and 4 more". */
export function someOf(parts: readonly string[], most: number): string {
  return listOf(parts.length > most ? [...parts.slice(0, most), `${figure(parts.length - most)} more`] : parts);
}
