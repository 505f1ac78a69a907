import { existsSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { z } from 'zod';
import type { Clock } from '../../../core/time/clock.js';
import { HOUR, SECOND } from '../../../core/time/duration.js';

/** Nothing is reused for longer. One night's entries are gone before the next night begins. */
const NIGHT = 12 * HOUR;

const BOOT_ID = '/proc/sys/kernel/random/boot_id';

/** A moment, by the calendar and by the time since the machine started. Setting the clock changes only the first. */
export const Moment = z.object({ at: z.number(), sinceBoot: z.number(), boot: z.string().nullable() });
export type Moment = z.infer<typeof Moment>;

export function momentOf(clock: Clock): Moment {
  const boot = existsSync(BOOT_ID) ? readFileSync(BOOT_ID, 'utf8').trim() : null;
  return { at: clock.now(), sinceBoot: uptime() * SECOND, boot };
}

/** False after a restart too, since a power cut may have left the entry's files half written. */
export function isSameNight(then: Moment, now: Moment): boolean {
  const ages = [now.at - then.at, now.sinceBoot - then.sinceBoot];
  return then.boot === now.boot && ages.every((age) => age >= 0 && age < NIGHT);
}
