import { withUnit } from './figures.js';
import type { Rule } from './rule.js';

const SCALES: Record<string, string> = { k: 'thousand', m: 'million', b: 'billion', bn: 'billion', t: 'trillion' };
/** Many other codes are also words, such as ALL, TRY and PHP. */
const CODES = 'USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|HKD|SGD|KRW|BRL|MXN|SEK|NOK|DKK|PLN|CZK|ZAR|UAH|ILS';
/** Signs that several currencies share, or that Intl does not list. */
const USUAL_CODES: Record<string, string> = {
  $: 'USD',
  '£': 'GBP',
  '¥': 'JPY',
  '₩': 'KRW',
  US$: 'USD',
  C$: 'CAD',
  AU$: 'AUD',
  S$: 'SGD',
};
const OTHER_UNITS: Record<string, string> = { '¢': 'cent', '₿': 'bitcoin' };
const HUNDREDTHS: Record<string, [one: string, several: string]> = {
  $: ['cent', 'cents'],
  '€': ['cent', 'cents'],
  '£': ['penny', 'pence'],
};

const CURRENCY = String.raw`((?:\b[A-Z]{1,3})?\p{Sc}|\b(?:${CODES})(?![A-Za-z]))`;
const AMOUNT = String.raw`(\d+(?:[.,]\d{3}(?!\d)|,\d\d(?=,\d))*(?:[.,]\d+)?)(?:([kKmMbBT]|bn| thousand| (?:m|b|tr)illion)\b)?`;
const TRAILING_CURRENCY = String.raw` ?(\p{Sc}|(?:${CODES})\b)(?! ?\d|\p{L})`;

function partOf(currency: string, display: 'symbol' | 'narrowSymbol' | 'name', amount: number): string {
  const format = new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
    currencyDisplay: display,
    minimumFractionDigits: 0,
  });
  return format.formatToParts(amount).find(({ type }) => type === 'currency')?.value ?? currency;
}

let codesBySign: Map<string, string> | undefined;

function codeOf(sign: string): string | undefined {
  if (/^[A-Z]{3}$/.test(sign)) return sign;
  if (USUAL_CODES[sign]) return USUAL_CODES[sign];
  codesBySign ??= new Map(
    (['narrowSymbol', 'symbol'] as const).flatMap((display) =>
      Intl.supportedValuesOf('currency').map((code) => [partOf(code, display, 1), code]),
    ),
  );
  return codesBySign.get(sign);
}

/** A bare sign names no country, so "Japanese yen" is cut to "yen". */
function unitOf(sign: string, isOne: boolean): string {
  const code = codeOf(sign);
  if (code) {
    const name = partOf(code, 'name', isOne ? 1 : 2);
    return sign.length > 1 ? name : (name.split(' ').at(-1) ?? name);
  }
  if (sign.length > 1) return `${sign.slice(0, -1)} ${unitOf(sign.slice(-1), isOne)}`;
  return `${OTHER_UNITS[sign] ?? 'currency unit'}${isOne ? '' : 's'}`;
}

/** A comma before one or two last digits is a decimal comma, as in 1.234,50. */
function inEnglish(amount = ''): string {
  return /^[\d.]+,\d\d?$/.test(amount) ? amount.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : amount;
}

function scaled(amount?: string, scale?: string): string {
  return scale ? `${inEnglish(amount)} ${SCALES[scale.toLowerCase()] ?? scale.trim()}` : inEnglish(amount);
}

function sayMoney(sign = '', amount?: string, scale?: string): string {
  const inUnits = (figure: string): string => `${figure} ${unitOf(sign, figure === '1')}`;
  const [, whole, fraction] = /^([\d,]+)\.(\d\d?)$/.exec(inEnglish(amount)) ?? [];
  const hundredth = HUNDREDTHS[sign];
  if (scale || !whole || !fraction || !hundredth) return inUnits(scaled(amount, scale));
  const cents = Number(fraction.padEnd(2, '0'));
  if (cents === 0) return inUnits(whole);
  const spokenCents = withUnit(String(cents), ...hundredth);
  return whole === '0' ? spokenCents : `${inUnits(whole)} and ${spokenCents}`;
}

const pattern = (source: string): RegExp => new RegExp(source, 'gu');

export const MONEY_RULES: Rule[] = [
  [pattern(String.raw`(?<=${CURRENCY} ?${AMOUNT}) ?[-–] ?(?=\p{Sc}\d)`), () => ' to '],
  [
    pattern(`${CURRENCY} ?${AMOUNT}[-–]${AMOUNT}`),
    (_, sign = '', from, fromScale, to, toScale) =>
      ` ${scaled(from, fromScale)} to ${scaled(to, toScale)} ${unitOf(sign, false)} `,
  ],
  [pattern(`${CURRENCY} ?${AMOUNT}`), (_, sign, amount, scale) => ` ${sayMoney(sign, amount, scale)} `],
  [
    pattern(String.raw`(?<![\w.,])${AMOUNT}${TRAILING_CURRENCY}`),
    (_, amount, scale, sign) => `${sayMoney(sign, amount, scale)} `,
  ],
  // Before a name, a dollar sign marks a variable.
  [/(?!\$)\p{Sc}/gu, (sign) => ` ${unitOf(sign, false)} `],
];
