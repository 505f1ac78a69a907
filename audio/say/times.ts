import { DateTime } from 'luxon';
import { STOPWATCH_RULES } from './durations.js';
import { withUnit } from './figures.js';
import { type Rule, spellOut } from './rule.js';

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ORDINAL_SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

function sayDate(written: string): string {
  const date = DateTime.fromISO(written, { zone: 'utc', locale: 'en-US' });
  if (!date.isValid) return written;
  return `${date.monthLong} ${date.day}${ORDINAL_SUFFIXES[ORDINALS.select(date.day)] ?? 'th'}, ${date.year}`;
}

function sayTime(hour: number, minutes: string): string {
  const onTheHour = minutes === '00';
  if (onTheHour && hour % 12 === 0) return hour === 12 ? 'noon' : 'midnight';
  // Between 10:00 and 12:59, the text does not show whether the writer uses a 24-hour clock.
  if (hour >= 10 && hour <= 12) return onTheHour ? `${hour} o'clock` : `${hour}:${minutes}`;
  return `${hour % 12 || 12}${onTheHour ? '' : `:${minutes}`} ${sayPartOfDay(hour)}`;
}

function sayPartOfDay(hour: number): string {
  if (hour === 0 || hour > 21) return 'at night';
  if (hour < 12) return 'in the morning';
  return hour < 18 ? 'in the afternoon' : 'in the evening';
}

function sayMonth(written: string): string {
  return DateTime.fromISO(written, { zone: 'utc', locale: 'en-US' }).toLocaleString({ month: 'long', year: 'numeric' });
}

function saySeconds(seconds = '0'): string {
  return Number(seconds) === 0 ? '' : ` and ${withUnit(seconds.replace(/^0(?=\d)/, ''), 'second')}`;
}

function sayOffset(_: string, sign = '', hours = '', minutes = '00'): string {
  if (Number(hours) === 0 && minutes === '00') return ' UTC';
  const size = minutes === '00' ? Number(hours) : `${withUnit(String(Number(hours)), 'hour')} ${minutes} minutes`;
  return ` UTC ${sign === '+' ? 'plus' : 'minus'} ${size}`;
}

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const MONTH = String.raw`(?:19|20)\d\d-(?:0[1-9]|1[0-2])`;
const SECONDS = String.raw`:\d\d(?:\.\d+)?`;
const OFFSET = String.raw`([-+−])(0\d|1[0-4])(?::?(00|30|45))?(?![\d:])`;

const pattern = (source: string): RegExp => new RegExp(source, 'g');

/** In 21:00-07:00 the second part ends a range. It is a zone only where a range cannot be meant. */
const ZONE_RULES: Rule[] = [
  [pattern(String.raw`(?<=\dT\d\d:\d\d|\d:\d\d${SECONDS} ?)${OFFSET}`), sayOffset],
  [pattern(String.raw`(?<=\d:\d\d)(?: |(?=\+|-\d{4}))${OFFSET}`), sayOffset],
  [/ ?(?:UTC|GMT) ?([-+−])(\d\d?)(?::?(\d\d))?\b/g, sayOffset],
  [/(?<=\d:\d\d(?:\.\d+)?)Z\b/g, () => ' UTC'],
];

export const TIME_RULES: Rule[] = [
  ...ZONE_RULES,
  [pattern(String.raw`\b(${DATE})[T ](?=\d\d:\d\d)`), (_, date) => `${date} at `],
  [pattern(String.raw`(?<=\d:\d\d|${DATE}) ?[-–] ?(?=\d\d?:\d\d|${DATE})`), () => ' to '],
  [pattern(String.raw`(?<=${DATE}|${MONTH})(?:\/|\.\.|–)(?=${MONTH})`), () => ' to '],
  [pattern(String.raw`\b${DATE}\b`), sayDate],
  [pattern(String.raw`(?<![\w.,\-$€£¥])${MONTH}(?![\w%-]|\.\d)`), sayMonth],
  ...STOPWATCH_RULES,
  [/(?<=\d ?[ap]m) ?[-–] ?(?=\d)/gi, () => ' to '],
  [
    /(?<![\w:.])0?(\d\d?)(?::00|(:\d\d))?(?::(\d\d))? ?([ap])(?:m\b|\.m\b(?:\.(?!$))?)/gi,
    (_, hour, minutes = '', seconds, half) => `${hour}${minutes} ${spellOut(`${half}m`)}${saySeconds(seconds)}`,
  ],
  [
    /(?<![\d:.])([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\b(?! [AP]-M)/g,
    (_, hour, minutes = '', seconds) => `${sayTime(Number(hour), minutes)}${saySeconds(seconds)}`,
  ],
  [/\b(?:UTC|GMT|[PMCE][SD]T|[CEW]ES?T|[BIJK]ST|AE[SD]T)\b(?<!WEST)/g, spellOut],
];
