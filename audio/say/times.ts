import { DateTime } from 'luxon';
import { type Rule, spelt } from './rule.js';

const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ENDINGS: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

function sayDate(written: string): string {
  const date = DateTime.fromISO(written, { zone: 'utc', locale: 'en-US' });
  if (!date.isValid) return written;
  return `${date.monthLong} ${date.day}${ENDINGS[ORDINALS.select(date.day)] ?? 'th'}, ${date.year}`;
}

function sayTime(hour: number, minutes: string): string {
  const onTheHour = minutes === '00';
  if (onTheHour && hour % 12 === 0) return hour === 12 ? 'noon' : 'midnight';
  // From ten to one, nothing shows that the writer's clock has 24 hours.
  if (hour >= 10 && hour <= 12) return onTheHour ? `${hour} o'clock` : `${hour}:${minutes}`;
  const part =
    hour === 0 || hour > 21 ? 'at night' : `in the ${hour < 12 ? 'morning' : hour < 18 ? 'afternoon' : 'evening'}`;
  return `${hour % 12 || 12}${onTheHour ? '' : `:${minutes}`} ${part}`;
}

export const TIMES: Rule[] = [
  [
    /\b(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(Z|[+-]00:00)?/g,
    (_, date, time, utc) => `${date} at ${time}${utc ? ' UTC' : ''}`,
  ],
  [/(\d\d:\d\d|\d{4}-\d\d-\d\d) ?[-–] ?(?=\d\d:\d\d|\d{4}-\d\d-\d\d)/g, (_, from) => `${from} to `],
  [/\b\d{4}-\d\d-\d\d\b/g, sayDate],
  [
    /\b0?(\d\d?)(?::00|(:\d\d))? ?([ap])(?:m\b|\.m\b(?:\.(?!$))?)/gi,
    (_, hour, minutes = '', half) => `${hour}${minutes} ${spelt(`${half}m`)}`,
  ],
  [
    /(?<![\d:.])([01]\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?\b(?! [AP]-M)/g,
    (_, hour, minutes = '') => sayTime(Number(hour), minutes),
  ],
  [/\bUTC\b/g, spelt],
];
