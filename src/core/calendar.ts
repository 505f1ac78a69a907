import { DateTime } from 'luxon';

export type DateReading = { kind: 'date'; at: number } | { kind: 'ambiguous' } | { kind: 'unreadable' };

const DAYS = ['y/M/d', 'y-M-d', 'y.M.d', 'd MMM y', 'd MMMM y', 'MMM d y', 'MMMM d y', 'd-MMM-y', 'd/MMM/y'];
const TIMES = ['', ' H:mm', ' H:mm:ss', ' h:mm a', ' h:mm:ss a'];
const YEAR_LAST = /^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})\b(.*)$/;

/** Reads a date as programs and people write it. One with no zone is in `zone`. Day and month are never guessed. */
export function readDate(written: string, zone: string): DateReading {
  let text = written.trim();
  if (text.length > 64 || !/\d{4}/.test(text) || /^\d{1,7}$/.test(text)) return { kind: 'unreadable' };

  const [, first, second, year, time] = YEAR_LAST.exec(text) ?? [];
  if (year !== undefined) {
    const [a, b] = [Number(first), Number(second)];
    if (a <= 12 && b <= 12 && a !== b) return { kind: 'ambiguous' };
    text = `${year}-${Math.min(a, b)}-${Math.max(a, b)}${time}`;
  }
  for (const date of spellings(text, { zone, locale: 'en-US' })) {
    if (date.isValid && date.year >= 1000) return { kind: 'date', at: date.toMillis() };
  }
  return { kind: 'unreadable' };
}

function* spellings(text: string, options: { zone: string; locale: string }): Generator<DateTime> {
  yield DateTime.fromISO(text.toUpperCase(), options);
  yield DateTime.fromSQL(text, options);
  yield DateTime.fromRFC2822(text, options);
  const plain = text.replace(/(?<=\d)(st|nd|rd|th)\b|,/gi, '');
  for (const time of TIMES) for (const day of DAYS) yield DateTime.fromFormat(plain, day + time, options);
}

/** Why a date could not be read, for an error that has already said where it stands. */
export function dateFault(written: string, kind: 'ambiguous' | 'unreadable'): string {
  const cause = kind === 'ambiguous' ? 'could be day-first or month-first' : 'is not a date';
  return `"${written}" ${cause}. Write it as YYYY-MM-DD`;
}

function local(at: number, zone: string): DateTime {
  return DateTime.fromMillis(at, { zone, locale: 'en-GB' });
}

/** The workspace's calendar day, as YYYY-MM-DD. */
export function localDay(at: number, zone: string): string {
  return local(at, zone).toFormat('yyyy-MM-dd');
}

export function localTime(at: number, zone: string): string {
  return local(at, zone).toFormat('HH:mm');
}

export function localStamp(at: number, zone: string): string {
  return `${localDay(at, zone)} ${localTime(at, zone)}`;
}

/** "Wednesday 7 January 2026". */
export function sayDay(at: number, zone: string): string {
  return local(at, zone).toFormat('cccc d MMMM yyyy');
}

export function iso(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString();
}
