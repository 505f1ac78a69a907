import type { Check, CommissionKind, Proof } from './commission.js';
import type { Effect } from './effect.js';
import type { CommissionOrder } from './order.js';
export const MEASURES = ['passed', 'found', 'figure', 'tokens', 'seconds'] as const;
export type Measure = (typeof MEASURES)[number];

export interface Task {
  kind: CommissionKind;
  brief: string;
  checks: Check[];
  proof?: Proof | undefined;
  requires: string[];
  effects: Effect[];
  /** What a good answer names. No arm is told it. */
  key: string[];
}

/** One way of doing the tasks: a model on a seat, with words of its own before each brief, or a command. */
export type Arm = { seat: string; model: string; prompt: string | null } | { run: string };

/** What was registered. `expect` alone decides the verdict: the prediction and the falsifier say it for a reader. */
export interface TrialPlan {
  prediction: string;
  falsifier: string;
  expect: {
    arm: string;
    is: 'higher' | 'lower';
    than: string;
    measure: Measure;
    /** For `figure`: the words that come before the number in a deliverable. */
    label: string | null;
    /** How often two equal arms may give a result by luck, for it to count. */
    chance: number;
  };
  tasks: [name: string, task: Task][];
  arms: [name: string, arm: Arm][];
  repeats: number;
  cap: number;
  timeoutMs: number;
}

export interface Trial {
  id: string;
  name: string;
  plan: TrialPlan;
  item: string;
  /** Every cell starts from this, and can recall no later entry than `lastEntry`. */
  base: CommissionOrder['base'];
  lastEntry: number;
  at: number;
  /** The registration that took its place, before any cell had run. */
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
  /** The cell that it makes void. */
  voids: string | null;
  at: number;
}

export type TrialVerdict = 'held' | 'falsified' | 'undecided';

export function sayCell({ task, round, arm }: Omit<Cell, 'commission'>, repeats: number): string {
  return `${task}${repeats > 1 ? ` #${round}` : ''}, arm ${arm}`;
}
