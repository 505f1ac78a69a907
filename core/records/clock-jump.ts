import { z } from 'zod';
import { localStamp } from '../time/calendar.js';

/** The system's clock was set back, or was set forward again after that. */
export const ClockJump = z.object({ from: z.number(), to: z.number() });
export type ClockJump = z.infer<typeof ClockJump>;

export function sayClockJump({ from, to }: ClockJump, zone: string): string {
  const direction = to < from ? 'back' : 'forward again';
  return `The clock jumped ${direction}, from ${localStamp(from, zone)} to ${localStamp(to, zone)}`;
}
