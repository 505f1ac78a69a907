import { DAY } from '../time/duration.js';

/** How to see whether a change still holds. */
export type ChangeSubject =
  | { kind: 'stated'; check: string | null }
  | { kind: 'merge'; merge: string }
  | { kind: 'ruling'; ruling: string }
  /** `event` is the ruling's. Only a failure after it is a recurrence. */
  | { kind: 'lesson'; ruling: string; signature: string; event: number }
  | { kind: 'ratification'; clause: string; hash: string | null }
  /** Digests of each key that was edited, before and after. The values may be private, and are not kept. */
  | { kind: 'configuration'; before: Record<string, string>; after: Record<string, string> };

/** The days after a change on which it is looked at again. */
export const CHECKBACK_DAYS = [3, 14] as const;

export interface Measured {
  result: 'holds' | 'drifted' | 'unknown';
  /** What was done to find out, and what was seen. Null where there was nothing that could be done. */
  method: string | null;
  /** What that does not show. */
  limit: string;
}

export interface Checkback extends Measured {
  days: number;
  at: number;
}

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
