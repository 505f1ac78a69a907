import { clip, oneLine } from '../text/text.js';
import type { Proof } from './commission.js';
import type { CheckResult } from './receipt.js';

export type VerdictResult = 'passed' | 'failed' | 'unverified';

/** Every reason that the gate can give, and what it leads to. Only evidence against the work fails it. */
export const REASONS = {
  'command-failed': 'failed',
  'no-change': 'failed',
  'no-deliverable': 'failed',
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
  'no-citation': 'failed',
  'citation-unfounded': 'failed',
  'model-unverified': 'unverified',
  'not-scanned': 'unverified',
  'gate-unavailable': 'unverified',
  'no-check': 'unverified',
  'check-unavailable': 'unverified',
  'tests-edited': 'unverified',
  'tests-weakened': 'unverified',
  'not-demonstrated': 'unverified',
  'flaky-check': 'unverified',
  'already-done': 'unverified',
  blocked: 'unverified',
  'setup-failed': 'unverified',
  'not-run': 'unverified',
  'not-saved': 'unverified',
} as const satisfies Record<string, Exclude<VerdictResult, 'passed'>>;

export type ReasonCode = keyof typeof REASONS;

/** The reasons that leave work unverified because of what the worker did, or did not do. */
const ITS_OWN_DOING = ['tests-edited', 'tests-weakened', 'not-demonstrated', 'already-done', 'blocked'];

/** The reasons that say nothing of the model that was asked for: another answered, or what the work stood on failed. */
export const NOT_ITS_DOING: readonly string[] = Object.entries(REASONS).flatMap(([code, result]) =>
  code === 'model-mismatch' || (result === 'unverified' && !ITS_OWN_DOING.includes(code)) ? code : [],
);

export interface Reason {
  code: ReasonCode;
  /** A clause in plain words, such as `the command changed nothing`. */
  message: string;
}

/** One check, before and after. Null where it was not run. */
export interface CheckComparison {
  name: string;
  base: CheckResult | null;
  candidate: CheckResult | null;
  /** What was red without the change and is green with it: named tests, tests that could not load, or the check as a whole. */
  redWithout?: 'test' | 'load' | 'check' | null;
  /** Null with no results by test. `lost` tests are gone or skipped, and `alreadyRed` ones fail as they do on the base. */
  tests?: Record<'fixed' | 'broken' | 'lost' | 'alreadyRed', string[]> | null;
}

/** The gate's judgement of an attempt. It holds for this tree and these checks only. */
export interface Verdict {
  result: VerdictResult;
  reasons: Reason[];
  tree: string | null;
  checks: CheckComparison[];
  /** What the checks of a change have shown. Null unless they are green with the original tests. */
  proof: Proof | null;
}

export function hasReason({ reasons }: Pick<Verdict, 'reasons'>, wanted: ReasonCode): boolean {
  return reasons.some(({ code }) => code === wanted);
}

export function sayCheck(name: string): string {
  return `the check “${clip(oneLine(name), 60)}”`;
}

/** If the author retries it, work that ran out of room or was blocked goes on from its files. Any other starts afresh. */
export function goesOnWhenRetried(verdict: Verdict): boolean {
  return hasReason(verdict, 'limit-reached') || hasReason(verdict, 'blocked');
}
