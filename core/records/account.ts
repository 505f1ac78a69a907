import { z } from 'zod';

export const WORK_OUTCOMES = ['done', 'partial', 'already-done', 'blocked'] as const;
export type WorkOutcome = (typeof WORK_OUTCOMES)[number];

export const MOST_FOLLOW_UPS = 10;

/** What a model or an agent says of its own work, beside its report. It can hold work back, and can pass none. */
export const WorkerAccount = z.object({
  outcome: z.enum(WORK_OUTCOMES).nullable(),
  commitMessage: z.string(),
  notDone: z.string(),
  /** Titles of further items. */
  followUps: z.array(z.string()),
  /** For `already-done`: files, tests or commits that show it. */
  evidence: z.array(z.string()),
});
export type WorkerAccount = z.infer<typeof WorkerAccount>;

export const NO_ACCOUNT: WorkerAccount = { outcome: null, commitMessage: '', notDone: '', followUps: [], evidence: [] };

/** With these outcomes, the worker hands in nothing to be checked or merged. */
export function handsInNothing(outcome: WorkOutcome | null): boolean {
  return outcome === 'already-done' || outcome === 'blocked';
}

/** What a model or an agent is told of each part of its account. */
export const ACCOUNT_FIELDS = {
  outcome:
    'done: all that was asked. partial: a useful part of it. already-done: it was so before you began. blocked: you could not do it',
  commitMessage: 'For a change: a short imperative subject, a blank line, and why',
  notDone: 'What was asked for, and is not done or not checked',
  followUps: `Up to ${MOST_FOLLOW_UPS} titles of further work, which the author may add as items`,
  evidence: 'For already-done: what shows it. Each is a path:line, the name of a passing test, or a commit hash',
} satisfies Record<keyof WorkerAccount, string>;
