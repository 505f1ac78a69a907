import { StewardError } from '../errors.js';
import { localStamp } from './calendar.js';
import { dateFault, readDate } from './dates.js';
import { parseDuration } from './duration.js';
import { nextAt, parseTimeOfDay } from './time-of-day.js';

/** Parses times that the author gives in options. `flag` is the option's name, for error messages. */

export function parseTimeOption(flag: string, text: string, zone: string): number {
  const reading = readDate(text, zone);
  if (reading.kind === 'date') return reading.at;
  throw new StewardError('usage', `${flag}: ${dateFault(text, reading.kind)}, or as 2026-01-07T12:00:00Z.`);
}

/** A future time, given as a date, as a time of day, or as a duration from now. */
export function parseEndOption(flag: string, text: string, now: number, zone: string): number {
  const end = parseFutureTime(flag, text, now, zone);
  if (end <= now) throw new StewardError('usage', `${flag}: ${localStamp(end, zone)} is in the past.`);
  if (end >= Date.UTC(10_000, 0)) throw new StewardError('usage', `${flag} is too far off to be an end.`);
  return end;
}

function parseFutureTime(flag: string, text: string, now: number, zone: string): number {
  const duration = parseDuration(text);
  const time = parseTimeOfDay(text);
  if (duration) return now + duration;
  if (time) return nextAt(time, now, zone);
  return parseTimeOption(flag, text, zone);
}
