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
