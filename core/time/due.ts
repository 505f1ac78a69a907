import { DateTime } from 'luxon';
import { dayBounds, localTime } from './calendar.js';
import { DAY } from './duration.js';

/** The moment from which something is overdue. Midnight stands for a date with no time, which is due through that day. */
export function overdueFrom(dueAt: number, zone: string): number {
  const { from, to } = dayBounds(dueAt, zone);
  return dueAt === from ? to : dueAt;
}

export function isOverdue(dueAt: number, now: number, zone: string): boolean {
  // The calendar is slow, and only a recent date needs it.
  return dueAt <= now && (dueAt + 2 * DAY <= now || overdueFrom(dueAt, zone) <= now);
}

/** The start, in `zone`, of the date that `at` has in UTC. For a tracker that writes a plain date as a time in UTC. */
export function sameDateIn(zone: string, at: number): number {
  return DateTime.fromMillis(at, { zone: 'UTC' }).setZone(zone, { keepLocalTime: true }).startOf('day').toMillis();
}

/** "Friday 9 January" within a week of `now`, and otherwise "9 January", with the year if that is another. */
export function sayDate(at: number, now: number, zone: string): string {
  const date = DateTime.fromMillis(at, { zone, locale: 'en-GB' });
  if (Math.abs(at - now) < 7 * DAY) return date.toFormat('cccc d MMMM');
  return date.toFormat(date.year === DateTime.fromMillis(now, { zone }).year ? 'd MMMM' : 'd MMMM yyyy');
}

/** It never says "today" or "tomorrow", because a report may be written before midnight and heard after it. */
export function sayDue(dueAt: number, now: number, zone: string): string {
  const hasTime = overdueFrom(dueAt, zone) === dueAt && Math.abs(dueAt - now) < 7 * DAY;
  return `on ${sayDate(dueAt, now, zone)}${hasTime ? ` at ${localTime(dueAt, zone)}` : ''}`;
}
