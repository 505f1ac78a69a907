import { z } from 'zod';
import { VerdictResult } from './verdict.js';

/**
 * `unknown`: the run started and its end was not recorded. `missed`: Steward was not running. `skipped`: Steward chose
 * not to run it.
 */
export const SlotResult = z.enum([...VerdictResult.options, 'unknown', 'missed', 'skipped']);
export type SlotResult = z.infer<typeof SlotResult>;

export const SlotOrigin = z.enum(['schedule', 'manual', 'wrapped']);
export type SlotOrigin = z.infer<typeof SlotOrigin>;

/** One time that a job was due, or was run by hand. */
export interface Slot {
  id: string;
  job: string;
  at: number;
  origin: SlotOrigin;
  late: boolean;
  state: 'waiting' | 'running' | SlotResult;
  /** Why the slot did not pass. */
  note: string | null;
}

export function resultOf({ state }: Slot): SlotResult | null {
  return state === 'waiting' || state === 'running' ? null : state;
}

/** The results of a run that the author should hear about. */
export function wentWrong(result: Slot['state']): result is 'failed' | 'unverified' | 'unknown' {
  return result === 'failed' || result === 'unverified' || result === 'unknown';
}

/** Finishes the sentence "The job …". */
export const WENT_WRONG = {
  failed: 'failed',
  unverified: 'could not be verified',
  unknown: 'was cut off',
} as const;
