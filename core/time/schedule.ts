import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { messageOf } from '../errors.js';

export interface Schedule {
  /** Five cron fields, six with seconds first, or a name such as `@daily`. */
  cron: string;
  zone: string;
}

/** Listing a slot takes about a millisecond, and a month of minutes must not hold up the lease. */
const MOST_LISTED = 100;

function parse({ cron, zone }: Schedule, from: number): CronExpression {
  const expression = cron.startsWith('@') ? cron.toLowerCase().replace('@midnight', '@daily') : cron;
  // Without a seed, "H" would mean another time at each reading.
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
 * The slots after an instant. Give it the last slot, not the present: asked from inside the hour that the clocks
 * repeat or skip, the parser would repeat or lose that day's slot.
 */
export function* slotsAfter(schedule: Schedule, last: number): Generator<number, never> {
  const expression = parse(schedule, last);
  for (;;) yield expression.next().getTime();
}

export interface Due {
  /** Oldest first. */
  slots: number[];
  /** The first of a run of older slots, too many to list. */
  unlisted: number | null;
  /** The first slot that is still to come. */
  next: number;
}

/** The slots after `last`, up to and including `now`. */
export function dueSlots(schedule: Schedule, last: number, now: number): Due {
  const slots: number[] = [];
  const coming = slotsAfter(schedule, last);
  let next = coming.next().value;
  for (; next <= now; next = coming.next().value) {
    if (slots.push(next) < 2 * MOST_LISTED) continue;
    const backwards = parse(schedule, now);
    for (let n = 0; n < MOST_LISTED; n += 1) backwards.prev();
    return { ...dueSlots(schedule, backwards.prev().getTime(), now), unlisted: slots[0] ?? null };
  }
  return { slots, unlisted: null, next };
}
