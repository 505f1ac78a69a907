import { DateTime } from 'luxon';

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

/** The start and end of the calendar day that contains `at`. A day has 23 or 25 hours when the clocks change. */
export function dayBounds(at: number, zone: string): { from: number; to: number } {
  const day = local(at, zone);
  return { from: day.startOf('day').toMillis(), to: day.endOf('day').toMillis() + 1 };
}
