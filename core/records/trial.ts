import { z } from 'zod';
import { Check, COMMISSION_KINDS, PROOFS } from './commission.js';
import { EFFECTS } from './effect.js';
import type { CommissionOrder } from './order.js';

export const MEASURES = ['passed', 'found', 'figure', 'tokens', 'seconds'] as const;
export type Measure = (typeof MEASURES)[number];

export const Task = z.lazy(() =>
  z.object({
    kind: z.enum(COMMISSION_KINDS),
    brief: z.string(),
    checks: z.array(Check),
    proof: z.enum(PROOFS).optional(),
    requires: z.array(z.string()),
    effects: z.array(z.enum(EFFECTS)),
    /** The answer key: what a good answer mentions. No arm is shown the key. */
    key: z.array(z.string()),
  }),
);
export type Task = z.infer<typeof Task>;

/** One way of doing the tasks: a command, or a model on a seat. `prompt` is put before each brief. */
export const Arm = z.lazy(() =>
  z.union([
    z.object({ seat: z.string(), model: z.string(), prompt: z.string().nullable() }),
    z.object({ run: z.string() }),
  ]),
);
export type Arm = z.infer<typeof Arm>;

/** A trial's plan, as registered. Only `expect` decides the verdict. `prediction` and `falsifier` explain it to a reader. */
export const TrialPlan = z.lazy(() =>
  z.object({
    prediction: z.string(),
    falsifier: z.string(),
    expect: z.object({
      arm: z.string(),
      is: z.enum(['higher', 'lower']),
      than: z.string(),
      measure: z.enum(MEASURES),
      /** For `figure`: the words that come before the number in a deliverable. */
      label: z.string().nullable(),
      /** The significance level: a result counts only if two equal arms would give it by luck at most this often. */
      chance: z.number(),
    }),
    /** Each task and each arm is paired with its name. */
    tasks: z.array(z.tuple([z.string(), Task])),
    arms: z.array(z.tuple([z.string(), Arm])),
    repeats: z.number(),
    cap: z.number(),
    timeoutMs: z.number(),
  }),
);
export type TrialPlan = z.infer<typeof TrialPlan>;

export interface Trial {
  id: string;
  name: string;
  plan: TrialPlan;
  item: string;
  /** Every cell starts from `base`, and cannot recall entries later than `lastEntry`. */
  base: CommissionOrder['base'];
  lastEntry: number;
  at: number;
  /** The registration that replaced this one before any cell had run. */
  replacedBy: string | null;
}

/** One task, done once by one arm. */
export interface Cell {
  commission: string;
  task: string;
  round: number;
  arm: string;
}

export interface TrialCorrection {
  text: string;
  /** The cell that the correction makes void. */
  voids: string | null;
  at: number;
}

export const TrialVerdict = z.enum(['held', 'falsified', 'undecided']);
export type TrialVerdict = z.infer<typeof TrialVerdict>;

export function sayCell({ task, round, arm }: Omit<Cell, 'commission'>, repeats: number): string {
  return `${task}${repeats > 1 ? ` #${round}` : ''}, arm ${arm}`;
}
