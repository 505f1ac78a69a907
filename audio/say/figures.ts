import anyAscii from 'any-ascii';
import { pluralize } from '../../core/text/words.js';
import type { Rule } from './rule.js';

/** Matches a complete number, but not the end of a name or of a longer number. */
export const NUMBER = String.raw`(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)`;

export function withUnit(amount = '', singular = '', plural?: string): string {
  return `${amount} ${pluralize(Number(amount), singular, plural)}`;
}

/** Rewrites figures with plain digits, which are the only ones that the other rules and the voices know. */
export const FIGURE_RULES: Rule[] = [
  [/[\uff01-\uff5e\ufe62-\ufe66\uffe0-\uffe6]/g, (wide) => wide.normalize('NFKC')],
  [/[\u2010-\u2012]/g, () => '-'],
  [/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize('NFKC')}`],
  [
    /(\d)? ?([¼-¾⅐-⅞])/g,
    (_, whole, fraction = '') => `${whole ? `${whole} and` : ''} ${fraction.normalize('NFKC').replace('⁄', ' over ')} `,
  ],
  [/(?![0-9])\p{N}/gu, (digit) => anyAscii(digit)],
  [/(?<![\w.])\d{1,3}(?:[_'\u202f\u2009]\d{3})+\b/g, (digits) => digits.replace(/\D/g, ',')],
  // The zero keeps the point from being taken for a full stop.
  [/(?<=^|[\s(["“=<>~≈≤≥±+−–\p{Sc}-])\.(?=\d)/gu, () => '0.'],
];

const AMOUNT_START = String.raw`(?:(?:[A-Z]{1,3})?\p{Sc} ?)?\d`;

/** Tells a minus sign from the dash of a range. */
export const SIGN_RULES: Rule[] = [
  [/\+\/?[-−]/g, () => '±'],
  [/(?<![\w.])(\d+(?:\.\d+)?)[eE]([-−+]?\d{1,3})\b/g, (_, digits, power) => `${digits} × 10^${power}`],
  [/((?:\b[A-Z]{1,3})?\p{Sc}) ?([-−–+])(?=\d)/gu, (_, currency, sign) => ` ${sign}${currency}`],
  [new RegExp(String.raw`(?<=[\d%])(?:\.\.|[-–](?=[-−+~]))(?=[-−+~]?${AMOUNT_START})`, 'gu'), () => ' to '],
  [new RegExp(String.raw`(?<![\p{L}\d%°)\]\p{Sc}–-])[-–](?=${AMOUNT_START})`, 'gu'), () => '−'],
  [/(?<![\p{L}\d%)\]-])-(?=∞|inf(?:inity)?\b)/giu, () => '−'],
];

/** These rules run after the money rules, which say a range with one currency for both ends. */
export const RANGE_RULES: Rule[] = [
  [/(?<![\w.,-])(\d[\d.,]*(?:%|[KM]|[a-z]{1,3}|[KMG]B)?)(?:–|-(?![\d.,]+-))(?=\d)/g, (_, from) => `${from} to `],
];
