import { z } from 'zod';
import { clip, oneLine } from '../text/text.js';
import { PROOFS } from './commission.js';
import { CheckResult } from './receipt.js';

export const VerdictResult = z.enum(['passed', 'failed', 'unverified']);
export type VerdictResult = z.infer<typeof VerdictResult>;

/**
 * Every reason that the gate can give, with the verdict that it leads to. Only evidence against the work leads to
 * `failed`.
 */
export const REASONS = {
  'command-failed': 'failed',
  'no-change': 'failed',
  'no-deliverable': 'failed',
  'plan-invalid': 'failed',
  'requirement-unmet': 'failed',
  'protected-path': 'failed',
  'evidence-missing': 'failed',
  'check-failed': 'failed',
  'gate-failed': 'failed',
  'model-mismatch': 'failed',
  'over-budget': 'failed',
  'limit-reached': 'failed',
  'model-declined': 'failed',
  'refused-twice': 'failed',
  'secret-found': 'failed',
  'ruling-broken': 'failed',
  'conflict-left': 'failed',
  'no-citation': 'failed',
  'citation-unfounded': 'failed',
  'claim-unfounded': 'failed',
  'claim-refuted': 'unverified',
  'model-unverified': 'unverified',
  'not-scanned': 'unverified',
  'gate-unavailable': 'unverified',
  'files-left': 'unverified',
  'no-check': 'unverified',
  'check-unavailable': 'unverified',
  'tests-edited': 'unverified',
  'tests-weakened': 'unverified',
  'not-demonstrated': 'unverified',
  'flaky-check': 'unverified',
  'review-objects': 'unverified',
  'already-done': 'unverified',
  blocked: 'unverified',
  'setup-failed': 'unverified',
  'not-run': 'unverified',
  'not-saved': 'unverified',
} as const satisfies Record<string, Exclude<VerdictResult, 'passed'>>;

export type ReasonCode = keyof typeof REASONS;

const REASON_CODES = Object.keys(REASONS).filter((code): code is ReasonCode => code in REASONS);

/** The reasons that leave work unverified because of what the worker did, or did not do. */
const CAUSED_BY_WORKER = [
  'tests-edited',
  'tests-weakened',
  'not-demonstrated',
  'review-objects',
  'claim-refuted',
  'already-done',
  'blocked',
];

/**
 * The reasons that do not count against the requested model: another model answered, or something that the work
 * depended on failed.
 */
export const NOT_CAUSED_BY_MODEL: readonly string[] = Object.entries(REASONS).flatMap(([code, result]) =>
  code === 'model-mismatch' || (result === 'unverified' && !CAUSED_BY_WORKER.includes(code)) ? code : [],
);

export const Reason = z.object({
  code: z.enum(REASON_CODES),
  /** A clause in plain words, such as `the command changed nothing`. */
  message: z.string(),
});
export type Reason = z.infer<typeof Reason>;

/** One check's result before and after the change. A result is null if the check was not run. */
export const CheckComparison = z.object({
  name: z.string(),
  base: CheckResult.nullable(),
  candidate: CheckResult.nullable(),
  /** What was red without the change and is green with it: named tests, tests that could not load, or the check as a whole. */
  redWithout: z.enum(['test', 'load', 'check']).nullable().optional(),
  /**
   * Null without results for single tests. `lost` tests were removed or skipped. `alreadyRed` tests fail in the same
   * way on the base.
   */
  tests: z
    .record(z.enum(['fixed', 'broken', 'lost', 'alreadyRed']), z.array(z.string()))
    .nullable()
    .optional(),
});
export type CheckComparison = z.infer<typeof CheckComparison>;

/** The gate's judgement of an attempt. It applies only to this tree and these checks. */
export const Verdict = z.object({
  result: VerdictResult,
  reasons: z.array(Reason),
  tree: z.string().nullable(),
  checks: z.array(CheckComparison),
  /** What the checks of a change have shown. Null unless they are green with the original tests. */
  proof: z.enum(PROOFS).nullable(),
});
export type Verdict = z.infer<typeof Verdict>;

export function hasReason({ reasons }: Pick<Verdict, 'reasons'>, wanted: ReasonCode): boolean {
  return reasons.some(({ code }) => code === wanted);
}

export function sayCheck(name: string): string {
  return `the check “${clip(oneLine(name), 60)}”`;
}

/**
 * When the author retries work that reached a limit or was blocked, it continues from its files. Other work starts
 * again.
 */
export function continuesWhenRetried(verdict: Verdict): boolean {
  return hasReason(verdict, 'limit-reached') || hasReason(verdict, 'blocked');
}
