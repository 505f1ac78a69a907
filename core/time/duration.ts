import { count } from '../text/words.js';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY, w: 7 * DAY };
const PART = /(\d+(?:\.\d+)?)(seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)/g;

/** Reads `90s`, `72h`, `1h30m` or `3 days` as milliseconds. Null for any other text, and for a zero duration. */
export function parseDuration(text: string): number | null {
  const compact = text.toLowerCase().replaceAll(' ', '');
  if (compact.length > 40 || compact.replace(PART, '') !== '') return null;
  let total = 0;
  for (const [, amount, unit = ''] of compact.matchAll(PART)) total += Number(amount) * (UNITS[unit.charAt(0)] ?? 0);
  return total >= 1 ? Math.round(total) : null;
}

/** A duration in words, rounded down to one unit: "40 seconds", "26 hours", "3 days". */
export function sayDuration(ms: number): string {
  if (ms >= 2 * DAY) return count(Math.floor(ms / DAY), 'day');
  if (ms >= 2 * HOUR || ms === HOUR) return count(Math.floor(ms / HOUR), 'hour');
  if (ms >= 2 * MINUTE || ms === MINUTE) return count(Math.floor(ms / MINUTE), 'minute');
  return ms < SECOND ? 'under a second' : count(Math.floor(ms / SECOND), 'second');
}
