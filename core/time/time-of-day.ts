import { DateTime } from 'luxon';

export interface TimeOfDay {
  hour: number;
  minute: number;
}

export const TIME_OF_DAY_HELP = 'must be a time of day, such as "05:30" or "9pm"';

export function parseTimeOfDay(text: string): TimeOfDay | null {
  const compact = text.replaceAll(' ', '').replace('.', ':');
  const time = ['H:mm', 'h:mma', 'ha']
    .map((format) => DateTime.fromFormat(compact, format, { zone: 'utc', locale: 'en-US' }))
    .find(({ isValid }) => isValid);
  return time ? { hour: time.hour, minute: time.minute } : null;
}

function timeOnDay(at: number, dayOffset: number, time: TimeOfDay, zone: string): number {
  const { year, month, day } = DateTime.fromMillis(at, { zone }).plus({ days: dayOffset });
  return DateTime.fromObject({ year, month, day, ...time }, { zone }).toMillis();
}

/** The first time after `at` that the workspace's clocks show `time`. */
export function nextAt(time: TimeOfDay, at: number, zone: string): number {
  const today = timeOnDay(at, 0, time, zone);
  return today > at ? today : timeOnDay(at, 1, time, zone);
}

export interface TimeWindow {
  from: number;
  to: number;
}

/** The daily window that opened last. It may have closed since. */
export function latestWindow({ from, to }: { from: TimeOfDay; to: TimeOfDay }, now: number, zone: string): TimeWindow {
  const today = timeOnDay(now, 0, from, zone);
  const opened = today <= now ? today : timeOnDay(now, -1, from, zone);
  const overnight = to.hour * 60 + to.minute < from.hour * 60 + from.minute;
  return { from: opened, to: timeOnDay(opened, overnight ? 1 : 0, to, zone) };
}
