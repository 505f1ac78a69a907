import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { messageOf } from '../errors.js';

export interface Schedule {
  /** Five cron fields, six with seconds first, or a name such as `@daily`. */
  cron: string;
  zone: string;
}

/** Listing one slot takes about a millisecond. Listing every minute of a month would delay the lease's renewal. */
const MAX_LISTED = 100;

function parse({ cron, zone }: Schedule, from: number): CronExpression {
  const expression = cron.startsWith('@') ? cron.toLowerCase().replace('@midnight', '@daily') : cron;
  // Without a seed, "H" would mean a different time whenever the schedule is parsed.
  return CronExpressionParser.parse(expression, { tz: zone, currentDate: new Date(from), hashSeed: cron });
}

/** What is wrong with a cron expression, if anything. Finishes the sentence "The schedule …". */
export function scheduleFault(cron: string): string | null {
  const fields = cron.split(/\s+/).length;
  if (cron.startsWith('@') ? fields > 1 : fields !== 5 && fields !== 6) {
    return 'must have five fields (minute, hour, day, month, weekday), as in "30 2 * * *"';
  }
  try {
    parse({ cron, zone: 'UTC' }, 0).next();
    return null;
  } catch (error) {
    if (/loop limit|explicit day of month/i.test(messageOf(error))) return 'can never fire: there is no such day';
    if (cron.startsWith('@')) return 'must be @hourly, @daily, @weekly, @monthly, @yearly or five cron fields';
    return `is not a cron schedule (${messageOf(error)})`;
  }
}

/**
 * The slots after `last`. Pass the last slot, not the current time: if the parser starts inside the hour that a clock
 * change repeats or skips, it repeats or loses that day's slot.
 */
export function* slotsAfter(schedule: Schedule, last: number): Generator<number, never> {
  const expression = parse(schedule, last);
  for (;;) yield expression.next().getTime();
}

export interface DueSlots {
  /** Oldest first. */
  slots: number[];
  /** If there are too many due slots to list, the oldest slot that was left out. */
  unlisted: number | null;
  /** The first slot that is still to come. */
  next: number;
}

/** The slots after `last`, up to and including `now`. */
export function dueSlots(schedule: Schedule, last: number, now: number): DueSlots {
  const slots: number[] = [];
  const upcoming = slotsAfter(schedule, last);
  let next = upcoming.next().value;
  for (; next <= now; next = upcoming.next().value) {
    slots.push(next);
    if (slots.length < 2 * MAX_LISTED) continue;
    const backwards = parse(schedule, now);
    for (let n = 0; n < MAX_LISTED; n += 1) backwards.prev();
    return { ...dueSlots(schedule, backwards.prev().getTime(), now), unlisted: slots[0] ?? null };
  }
  return { slots, unlisted: null, next };
}
