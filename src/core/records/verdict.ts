import { clip, oneLine } from '../text.js';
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
  'setup-failed': 'unverified',
  'not-run': 'unverified',
  'not-saved': 'unverified',
} as const satisfies Record<string, Exclude<VerdictResult, 'passed'>>;

export type ReasonCode = keyof typeof REASONS;

/** The reasons that say nothing of the model that was asked for: another answered, or what the work stood on failed. */
export const NOT_ITS_DOING: readonly string[] = Object.entries(REASONS).flatMap(([code, result]) =>
  code === 'model-mismatch' || (result === 'unverified' && code !== 'tests-edited') ? code : [],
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
}

/** The gate's judgement of an attempt. It holds for this tree and these checks only. */
export interface Verdict {
  result: VerdictResult;
  reasons: Reason[];
  tree: string | null;
  checks: CheckComparison[];
}

export function sayCheck(name: string): string {
  return `the check “${clip(oneLine(name), 60)}”`;
}
