import { DateTime } from 'luxon';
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

export const TIME_RULES: Rule[] = [
  [
    /\b(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]00:00)?/g,
    (_, date, time, utc) => `${date} at ${time}${utc ? ' UTC' : ''}`,
  ],
  [/(\d\d:\d\d|\d{4}-\d\d-\d\d) ?[-–] ?(?=\d\d:\d\d|\d{4}-\d\d-\d\d)/g, (_, from) => `${from} to `],
  [/\b\d{4}-\d\d-\d\d\b/g, sayDate],
  [
    /\b0?(\d\d?)(?::00|(:\d\d))? ?([ap])(?:m\b|\.m\b(?:\.(?!$))?)/gi,
    (_, hour, minutes = '', half) => `${hour}${minutes} ${spellOut(`${half}m`)}`,
  ],
  [
    /(?<![\d:.])([01]\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?\b(?! [AP]-M)/g,
    (_, hour, minutes = '') => sayTime(Number(hour), minutes),
  ],
  [/\bUTC\b/g, spellOut],
];
