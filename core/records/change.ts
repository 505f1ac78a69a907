import { z } from 'zod';
import { DAY } from '../time/duration.js';

/** How to see whether a change still holds. */
export const ChangeSubject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stated'), check: z.string().nullable() }),
  z.object({ kind: z.literal('merge'), merge: z.string() }),
  z.object({ kind: z.literal('ruling'), ruling: z.string() }),
  /** `event` is the ruling's. Only a failure after it is a recurrence. */
  z.object({ kind: z.literal('lesson'), ruling: z.string(), signature: z.string(), event: z.number() }),
  z.object({ kind: z.literal('ratification'), clause: z.string(), hash: z.string().nullable() }),
  /** Digests of each key that was edited, before and after. The values may be private, and are not kept. */
  z.object({
    kind: z.literal('configuration'),
    before: z.record(z.string(), z.string()),
    after: z.record(z.string(), z.string()),
  }),
]);
export type ChangeSubject = z.infer<typeof ChangeSubject>;

/** The days after a change on which it is looked at again. */
export const CHECKBACK_DAYS = [3, 14] as const;

export const Measured = z.object({
  result: z.enum(['holds', 'drifted', 'unknown']),
  /** What was done to find out, and what was seen. Null where there was nothing that could be done. */
  method: z.string().nullable(),
  /** What that does not show. */
  limit: z.string(),
});
export type Measured = z.infer<typeof Measured>;

export const Checkback = Measured.extend({
  days: z.number(),
  at: z.number(),
});
export type Checkback = z.infer<typeof Checkback>;

/** Something altered on purpose. */
export interface Change {
  id: string;
  text: string;
  intent: string;
  subject: ChangeSubject;
  at: number;
  /** Those that have been made, oldest first. */
  checkbacks: Checkback[];
  /** When it was seen to hold again, after its last check-back had found otherwise. */
  mendedAt: number | null;
}

export function dueCheckbacks({ at, checkbacks }: Change, now: number): number[] {
  return CHECKBACK_DAYS.filter((days) => at + days * DAY <= now && !checkbacks.some((made) => made.days === days));
}

/** Its last check-back, if that found it drifted or could not be finished, and it has not been seen to hold since. */
export function doubtAbout({ checkbacks, mendedAt }: Change): Checkback | null {
  const last = checkbacks.at(-1);
  return last && last.result !== 'holds' && last.method !== null && (mendedAt === null || mendedAt < last.at)
    ? last
    : null;
}
