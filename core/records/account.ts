import { z } from 'zod';
import { PlanStep } from './plan.js';

export const WORK_OUTCOMES = ['done', 'partial', 'already-done', 'blocked'] as const;
export type WorkOutcome = (typeof WORK_OUTCOMES)[number];

export const MAX_FOLLOW_UPS = 10;

/**
 * A model's or agent's own summary of its work, given with its report. The summary can block work, but can never pass
 * it.
 */
export const WorkerAccount = z.object({
  outcome: z.enum(WORK_OUTCOMES).nullable(),
  /** Only a plan has them. */
  steps: z.array(PlanStep).optional(),
  commitMessage: z.string(),
  notDone: z.string(),
  /** Titles of further items. */
  followUps: z.array(z.string()),
  /** For `already-done`: files, tests or commits that show it. */
  evidence: z.array(z.string()),
});
export type WorkerAccount = z.infer<typeof WorkerAccount>;

export const NO_ACCOUNT: WorkerAccount = { outcome: null, commitMessage: '', notDone: '', followUps: [], evidence: [] };

/** With these outcomes, the worker delivers nothing to check or merge. */
export function deliversNothing(outcome: WorkOutcome | null): boolean {
  return outcome === 'already-done' || outcome === 'blocked';
}

/** The description of each field, as sent to the model or agent. */
export const ACCOUNT_FIELDS = {
  outcome:
    'done: all that was asked. partial: a useful part of it. already-done: it was so before you began. blocked: you could not do it',
  steps: 'The plan. Its steps are numbered from 1, in this order',
  commitMessage: 'For a change: a short imperative subject, a blank line, and why',
  notDone: 'What was asked for, and is not done or not checked',
  followUps: `Up to ${MAX_FOLLOW_UPS} titles of further work, which the author may add as items`,
  evidence: 'For already-done: what shows it. Each is a path:line, the name of a passing test, or a commit hash',
} satisfies Record<keyof WorkerAccount, string>;
