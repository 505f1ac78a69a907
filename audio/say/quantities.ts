import { NUMBER, withUnit } from './figures.js';
import type { Rule } from './rule.js';

const SCALES: Record<string, string> = { k: 'thousand', m: 'million', bn: 'billion' };
const UNITS: Record<string, string> = {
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

function sayDegrees(amount: string | undefined, scale: string | undefined): string {
  const degrees = withUnit(amount, 'degree');
  if (!scale) return degrees;
  return `${degrees} ${scale === 'C' ? 'Celsius' : 'Fahrenheit'}`;
}

const numberBefore = (suffix: string): RegExp => new RegExp(`${NUMBER}${suffix}`, 'g');

/** Plain numbers are left unchanged, because every engine can read them. */
export const QUANTITY_RULES: Rule[] = [
  [/\b(v?)(\d+(?:\.\d+){2,3})\b/g, (_, v, parts = '') => `${v ? 'version ' : ''}${parts.replaceAll('.', ' point ')}`],
  [/\bv(?=\d+(?:\.\d+)?\b)/g, () => 'version '],
  [numberBefore(String.raw`([kKM]|bn)\b`), (_, amount, scale = '') => `${amount} ${SCALES[scale.toLowerCase()]}`],
  [/(?<=\w)\/(?:s|sec)\b(?<!\b\w\/s)/g, () => ' per second'],
  [/\/(?=(?:second|minute|hour|day|night|week|month|year)\b)/g, () => ' per '],
  [numberBefore(` ?(${Object.keys(UNITS).join('|')})s?\\b`), (_, amount, unit = '') => withUnit(amount, UNITS[unit])],
  [numberBefore(String.raw` ?°(?:([CF])\b)?`), (_, amount, scale) => sayDegrees(amount, scale)],
  [/(?<=\b\d+)x\b/g, () => ' times '],
  [/(?<=[\w)]) % (?=\d|[a-z]\b(?<!a))/g, () => ' modulo '],
  [/ ?%/g, () => ' percent'],
  [
    /(?<![\w/.,])(\d+(?:[.,]\d+)*)\/(\d+(?:[.,]\d+)*)(?![\w/])/g,
    (_, part = '', all = '') =>
      `${part} ${Number(part.replaceAll(',', '')) <= Number(all.replaceAll(',', '')) ? 'of' : 'over'} ${all}`,
  ],
];
