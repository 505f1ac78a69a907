import { StewardError } from '../errors.js';
import { localStamp } from './calendar.js';
import { dateFault, readDate } from './dates.js';
import { parseDuration } from './duration.js';
import { nextAt, parseTimeOfDay } from './time-of-day.js';

/** Times as the author types them. `flag` names the option in an error. */

export function timeFrom(flag: string, text: string, zone: string): number {
  const reading = readDate(text, zone);
  if (reading.kind === 'date') return reading.at;
  throw new StewardError('usage', `${flag}: ${dateFault(text, reading.kind)}, or as 2026-01-07T12:00:00Z.`);
}

/** A time to come, given as a date, as a time of day, or as a span from now. */
export function endFrom(flag: string, text: string, now: number, zone: string): number {
  const [span, time] = [parseDuration(text), parseTimeOfDay(text)];
  const end = span ? now + span : time ? nextAt(time, now, zone) : timeFrom(flag, text, zone);
  if (end <= now) throw new StewardError('usage', `${flag}: ${localStamp(end, zone)} is in the past.`);
  if (end >= Date.UTC(10_000, 0)) throw new StewardError('usage', `${flag} is too far off to be an end.`);
  return end;
}
