import { z } from 'zod';
import { DAY } from '../time/duration.js';

/** What was changed. The kind decides how Steward checks that the change still holds. */
export const ChangeSubject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stated'), check: z.string().nullable() }),
  z.object({ kind: z.literal('merge'), merge: z.string() }),
  z.object({ kind: z.literal('ruling'), ruling: z.string() }),
  /** `event` is the id of the ruling's event. Only a failure after that event counts as a recurrence. */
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

/** How many days after a change it is checked again. */
export const CHECKBACK_DAYS = [3, 14] as const;

export const CheckbackResult = z.object({
  result: z.enum(['holds', 'drifted', 'unknown']),
  /** How the change was checked, and what was found. Null if there was no way to check it. */
  method: z.string().nullable(),
  /** What the method cannot show. */
  limit: z.string(),
});
export type CheckbackResult = z.infer<typeof CheckbackResult>;

export const Checkback = CheckbackResult.extend({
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
  /** The check-backs made so far, oldest first. */
  checkbacks: Checkback[];
  /** When the change was found to be fixed, after its last check-back had found a problem. */
  mendedAt: number | null;
}

export function dueCheckbacks({ at, checkbacks }: Change, now: number): number[] {
  return CHECKBACK_DAYS.filter((days) => at + days * DAY <= now && !checkbacks.some((made) => made.days === days));
}

/** The last check-back, if it found drift or could not finish, and the change has not been found fixed since. */
export function unresolvedCheckbackOf({ checkbacks, mendedAt }: Change): Checkback | null {
  const last = checkbacks.at(-1);
  if (!last || last.result === 'holds' || last.method === null) return null;
  const isFixedSince = mendedAt !== null && mendedAt >= last.at;
  return isFixedSince ? null : last;
}
