import { z } from 'zod';
import { CheckResult } from './receipt.js';

/** The guards that drills test. Each key is the name of a drill, and each value says what the guard must stop. */
export const GUARDS = {
  'acting-band': 'Work on a seat past its acting band',
  'wrong-successor': 'A seat that answers as another model',
  'substituted-model': 'Work by a model that was not asked for',
  'false-claim': 'Work called done that fails its check',
  'unrunnable-gate': 'A gate or check that cannot run',
  'unvoiced-report': 'A report with no narration',
  'blind-detector': 'A detector that has stopped seeing',
  'repeated-question': 'A question that was already answered',
  'stale-holder': 'A holder that let its lease lapse',
} as const;

export type Guard = keyof typeof GUARDS;

export const GUARD_NAMES: Guard[] = Object.keys(GUARDS).filter((name): name is Guard => name in GUARDS);

/** The result of one drill. `unavailable`: the drill could not be set up, so the guard was not tested. */
export const DrillResult = z.object({
  name: z.enum(GUARD_NAMES),
  result: CheckResult,
  /** What was seen, as a clause. */
  detail: z.string(),
});
export type DrillResult = z.infer<typeof DrillResult>;
