import { Duration, type DurationLikeObject } from 'luxon';
import { NUMBER, withUnit } from './figures.js';
import type { Rule } from './rule.js';

/** These count as units only when they follow the number with no space. */
const UNIT_LETTERS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', y: 'year' };
const UNITS: Record<string, string> = {
  ns: 'nanosecond',
  µs: 'microsecond',
  μs: 'microsecond',
  ms: 'millisecond',
  sec: 'second',
  min: 'minute',
  hr: 'hour',
  wk: 'week',
  mo: 'month',
  yr: 'year',
};

const BEFORE_A_DURATION = String.raw`(?<=\b(?:took|takes?|taking|last(?:s|ed)|(?:ran|running|waited|down|up) for|in|within|elapsed|duration|runtime|uptime|timeout)(?: is| was| of| about)?:? ~?)`;
const BEFORE_A_TIME = String.raw`\b(?:at|since|until|till|by|before) `;

function sayDuration(parts: DurationLikeObject): string {
  const said = Object.entries(parts)
    .filter(([, amount]) => amount !== 0)
    .map(([unit, amount]) =>
      Duration.fromObject({ [unit]: amount }, { locale: 'en' }).toHuman({ maximumFractionDigits: 9 }),
    );
  return said.join(' ') || '0 seconds';
}

function sayStopwatch(_: string, hours?: string, minutes?: string, seconds?: string): string {
  return sayDuration({ hours: Number(hours ?? 0), minutes: Number(minutes), seconds: Number(seconds) });
}

const STOPWATCH_END = String.raw`([0-5]\d):([0-5]\d(?:\.\d+)?)(?![\d:]| ?(?:[ap]\.?m\b|Z\b|UTC|GMT))`;

/**
 * 00:04:12 can be a duration or a time of day. The word before it decides, and failing that, its first figure. These
 * rules run after timestamps have been said, and before other times of day.
 */
export const STOPWATCH_RULES: Rule[] = [
  [new RegExp(String.raw`${BEFORE_A_DURATION}(?:(\d+):)?${STOPWATCH_END}`, 'gi'), sayStopwatch],
  [new RegExp(String.raw`${BEFORE_A_DURATION}()(\d):([0-5]\d(?:\.\d+)?)(?![\d:]| ?[ap]\.?m\b)`, 'gi'), sayStopwatch],
  [
    new RegExp(String.raw`(?<!${BEFORE_A_TIME}|[\w:.])(00|\d|2[4-9]|[3-9]\d|\d{3,6}):${STOPWATCH_END}`, 'gi'),
    sayStopwatch,
  ],
];

export const DURATION_RULES: Rule[] = [
  [
    /\bP(?=\d+[YMWD]T?\d|T\d)[\d.YMWDTHS]+[YMWDHS]\b/g,
    (written) => {
      const duration = Duration.fromISO(written);
      return duration.isValid ? sayDuration(duration.toObject()) : written;
    },
  ],
  [/\b(\d+h)([0-5]\d)\b(?!\.\d)/g, (_, hours, minutes) => `${hours} ${minutes}m`],
  [/\b(?:\d+(?:\.\d+)?(?:ms|min|[ywdhms])){2,}\b/g, (span) => span.replace(/[a-z](?=\d)/g, '$& ')],
  [
    new RegExp(String.raw`${NUMBER}([smhdwy])\b`, 'g'),
    (written, amount, letter = '') =>
      /^(19|20)\d0s$/.test(written) ? written : withUnit(amount, UNIT_LETTERS[letter]),
  ],
  [
    new RegExp(String.raw`${NUMBER} ?(${Object.keys(UNITS).join('|')})s?\b`, 'g'),
    (_, amount, unit = '') => withUnit(amount, UNITS[unit]),
  ],
];
