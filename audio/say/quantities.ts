import { agree } from '../../core/text/words.js';
import type { Rule } from './rule.js';

/** A whole figure, which is not the tail of a name or of a longer figure. */
const FIGURE = String.raw`(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?)`;

const SCALES: Record<string, string> = { k: 'thousand', m: 'million', b: 'billion', bn: 'billion' };
const CURRENCIES: Record<string, [whole: string, hundredth: string, hundredths: string]> = {
  $: ['dollar', 'cent', 'cents'],
  '€': ['euro', 'cent', 'cents'],
  '£': ['pound', 'penny', 'pence'],
};
/** Taken for a unit only when written against the figure. */
const LETTERS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week' };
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

function counted(figure = '', one = '', many?: string): string {
  return `${figure} ${agree(Number(figure), one, many)}`;
}

function sayMoney(sign: string, figure: string, scale: string | undefined): string {
  const [unit, hundredth, hundredths] = CURRENCIES[sign] ?? [];
  if (scale) return `${figure} ${SCALES[scale.toLowerCase()] ?? scale.trim()} ${unit}s`;
  const [whole = '', fraction = ''] = figure.split('.');
  if (fraction.length > 2) return counted(figure, unit);
  const cents = Number(fraction.padEnd(2, '0'));
  if (cents === 0) return counted(whole, unit);
  const change = counted(String(cents), hundredth, hundredths);
  return whole === '0' ? change : `${counted(whole, unit)} and ${change}`;
}

const after = (before: string, rest: string): RegExp => new RegExp(`${before}${FIGURE}${rest}`, 'g');

/** Plain figures are left as they are, since every engine reads them. */
export const QUANTITIES: Rule[] = [
  [/\b(v?)(\d+(?:\.\d+){2,3})\b/g, (_, v, parts = '') => `${v ? 'version ' : ''}${parts.replaceAll('.', ' point ')}`],
  [/\bv(?=\d+(?:\.\d+)?\b)/g, () => 'version '],
  [/(?<![\w-])([\d.,]+%?)(?:–|-(?![\d.,]+-))(?=[$€£]?\d)/g, (_, from) => `${from} to `],
  [/(?<=^|[\s(])[-−](?=[$€£]?\d)/g, () => 'minus '],
  [/[~≈] ?(?=[$€£]?\d)/g, () => 'about '],
  [
    after('([$€£]) ?', String.raw`(?:([kKmMB]|bn| thousand| [mb]illion)\b)?`),
    (_, sign = '', figure = '', scale) => sayMoney(sign, figure, scale),
  ],
  [after('', ' ?([€£])'), (_, figure = '', sign = '') => sayMoney(sign, figure, undefined)],
  [after('', String.raw`([kKM]|bn)\b`), (_, figure, scale = '') => `${figure} ${SCALES[scale.toLowerCase()]}`],
  [/\b(?:\d+[dhms]){2,}\b/g, (span) => span.replace(/[dhms]\B/g, '$& ')],
  [/(?<=\d ?[kKMG]i?B)\/s\b/g, () => ' per second'],
  [/\/(?=(?:second|minute|hour|day|night|week|month|year)\b)/g, () => ' per '],
  [
    after('', String.raw`([smhdw])\b`),
    (written, figure, letter = '') => (/^(19|20)\d0s$/.test(written) ? written : counted(figure, LETTERS[letter])),
  ],
  [after('', ` ?(${Object.keys(UNITS).join('|')})s?\\b`), (_, figure, unit = '') => counted(figure, UNITS[unit])],
  [
    after('', String.raw` ?°(?:([CF])\b)?`),
    (_, figure, scale) => `${counted(figure, 'degree')}${scale ? (scale === 'C' ? ' Celsius' : ' Fahrenheit') : ''}`,
  ],
  [/(?<=\d) ?× ?|(?<=\b\d+)x\b/g, () => ' times '],
  [/ ?%/g, () => ' percent'],
  [
    /(?<![\w/])(\d+)\/(\d+)(?![\w/])/g,
    (written, part, all) => (Number(part) <= Number(all) ? `${part} of ${all}` : written),
  ],
];
