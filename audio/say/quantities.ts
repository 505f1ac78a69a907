import { pluralize } from '../../core/text/words.js';
import type { Rule } from './rule.js';

/** Matches a complete number, but not the end of a name or of a longer number. */
const NUMBER = String.raw`(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)`;

const SCALES: Record<string, string> = { k: 'thousand', m: 'million', b: 'billion', bn: 'billion' };
const CURRENCIES: Record<string, [whole: string, hundredth: string, hundredths: string]> = {
  $: ['dollar', 'cent', 'cents'],
  '€': ['euro', 'cent', 'cents'],
  '£': ['pound', 'penny', 'pence'],
};
/** These letters count as units only when they follow the number with no space. */
const UNIT_LETTERS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week' };
const UNITS: Record<string, string> = {
  ms: 'millisecond',
  sec: 'second',
  min: 'minute',
  hr: 'hour',
  kB: 'kilobyte',
  KB: 'kilobyte',
  KiB: 'kilobyte',
  MB: 'megabyte',
  MiB: 'megabyte',
  GB: 'gigabyte',
  GiB: 'gigabyte',
  TB: 'terabyte',
  px: 'pixel',
  mm: 'millimeter',
  cm: 'centimeter',
  km: 'kilometer',
  kg: 'kilogram',
};

function withUnit(amount = '', singular = '', plural?: string): string {
  return `${amount} ${pluralize(Number(amount), singular, plural)}`;
}

function sayMoney(sign: string, amount: string, scale: string | undefined): string {
  const [unit, hundredth, hundredths] = CURRENCIES[sign] ?? [];
  if (scale) return `${amount} ${SCALES[scale.toLowerCase()] ?? scale.trim()} ${unit}s`;
  const [whole = '', fraction = ''] = amount.split('.');
  if (fraction.length > 2) return withUnit(amount, unit);
  const cents = Number(fraction.padEnd(2, '0'));
  if (cents === 0) return withUnit(whole, unit);
  const spokenCents = withUnit(String(cents), hundredth, hundredths);
  return whole === '0' ? spokenCents : `${withUnit(whole, unit)} and ${spokenCents}`;
}

function sayDegrees(amount: string | undefined, scale: string | undefined): string {
  const degrees = withUnit(amount, 'degree');
  if (!scale) return degrees;
  return `${degrees} ${scale === 'C' ? 'Celsius' : 'Fahrenheit'}`;
}

const numberBetween = (prefix: string, suffix: string): RegExp => new RegExp(`${prefix}${NUMBER}${suffix}`, 'g');

/** Plain numbers are left unchanged, because every engine can read them. */
export const QUANTITY_RULES: Rule[] = [
  [/\b(v?)(\d+(?:\.\d+){2,3})\b/g, (_, v, parts = '') => `${v ? 'version ' : ''}${parts.replaceAll('.', ' point ')}`],
  [/\bv(?=\d+(?:\.\d+)?\b)/g, () => 'version '],
  [/(?<![\w-])([\d.,]+%?)(?:–|-(?![\d.,]+-))(?=[$€£]?\d)/g, (_, from) => `${from} to `],
  [/(?<=^|[\s(])[-−](?=[$€£]?\d)/g, () => 'minus '],
  [/[~≈] ?(?=[$€£]?\d)/g, () => 'about '],
  [
    numberBetween('([$€£]) ?', String.raw`(?:([kKmMB]|bn| thousand| [mb]illion)\b)?`),
    (_, sign = '', amount = '', scale) => sayMoney(sign, amount, scale),
  ],
  [numberBetween('', ' ?([€£])'), (_, amount = '', sign = '') => sayMoney(sign, amount, undefined)],
  [numberBetween('', String.raw`([kKM]|bn)\b`), (_, amount, scale = '') => `${amount} ${SCALES[scale.toLowerCase()]}`],
  [/\b(?:\d+[dhms]){2,}\b/g, (span) => span.replace(/[dhms]\B/g, '$& ')],
  [/(?<=\d ?[kKMG]i?B)\/s\b/g, () => ' per second'],
  [/\/(?=(?:second|minute|hour|day|night|week|month|year)\b)/g, () => ' per '],
  [
    numberBetween('', String.raw`([smhdw])\b`),
    (written, amount, letter = '') =>
      /^(19|20)\d0s$/.test(written) ? written : withUnit(amount, UNIT_LETTERS[letter]),
  ],
  [
    numberBetween('', ` ?(${Object.keys(UNITS).join('|')})s?\\b`),
    (_, amount, unit = '') => withUnit(amount, UNITS[unit]),
  ],
  [numberBetween('', String.raw` ?°(?:([CF])\b)?`), (_, amount, scale) => sayDegrees(amount, scale)],
  [/(?<=\d) ?× ?|(?<=\b\d+)x\b/g, () => ' times '],
  [/ ?%/g, () => ' percent'],
  [
    /(?<![\w/])(\d+)\/(\d+)(?![\w/])/g,
    (written, part, all) => (Number(part) <= Number(all) ? `${part} of ${all}` : written),
  ],
];
