import { deliversNothing, type WorkOutcome } from '../../core/records/account.js';
import type { CarryOver } from '../../core/records/commission.js';
import type { Failure } from '../../core/records/failure.js';
import { failedRunIn, sayFailedRun } from '../../core/records/failure.js';
import type { Receipt } from '../../core/records/receipt.js';
import { hasReason, type Reason, type ReasonCode, type Verdict } from '../../core/records/verdict.js';

/**
 * What can follow each reason, for a model's work. `once`: a repair. `rerun`: the same work from the start.
 * `after-change`: nothing, until the author fixes the set-up and retries the work. `needs-author`: a card.
 */
const RETRY_POLICY: Record<ReasonCode, 'never' | 'once' | 'rerun' | 'after-change' | 'needs-author'> = {
  'no-change': 'once',
  'no-deliverable': 'once',
  'plan-invalid': 'once',
  'requirement-unmet': 'once',
  'protected-path': 'once',
  'evidence-missing': 'once',
  'check-failed': 'once',
  'secret-found': 'once',
  'ruling-broken': 'once',
  'conflict-left': 'once',
  'no-citation': 'once',
  'citation-unfounded': 'once',
  'claim-unfounded': 'once',
  // A repair would drop the refuted claim, and the author must see it.
  'claim-refuted': 'needs-author',
  'model-mismatch': 'rerun',
  'review-objects': 'needs-author',
  'tests-edited': 'needs-author',
  'tests-weakened': 'needs-author',
  'already-done': 'needs-author',
  blocked: 'needs-author',
  'limit-reached': 'needs-author',
  'model-declined': 'needs-author',
  'refused-twice': 'needs-author',
  'over-budget': 'needs-author',
  'no-check': 'after-change',
  'flaky-check': 'after-change',
  'check-unavailable': 'after-change',
  'model-unverified': 'after-change',
  'setup-failed': 'after-change',
  'not-run': 'after-change',
  'not-saved': 'after-change',
  'not-scanned': 'after-change',
  // A repair would only pay for a meaningless test.
  'not-demonstrated': 'never',
  'command-failed': 'never',
  'gate-failed': 'never',
  'gate-unavailable': 'never',
  'files-left': 'never',
};

export type NextStep = 'repair' | 'rerun' | 'ask' | 'end';

/** A command would only do the same again, so it gets a second attempt only if the author asks. */
export function stepAfter(
  verdict: Verdict,
  { repairs, reruns, review }: CarryOver,
  byModel: boolean,
  reportedOutcome: WorkOutcome | null,
): NextStep {
  const { result, reasons } = verdict;
  const has = (wanted: (typeof RETRY_POLICY)[ReasonCode]): boolean =>
    reasons.some(({ code }) => RETRY_POLICY[code] === wanted);
  if (!byModel)
    return (result === 'unverified' && has('needs-author')) || deliversNothing(reportedOutcome) ? 'ask' : 'end';
  if (has('rerun')) return reruns === 0 ? 'rerun' : 'ask';
  // Objections get a repair of their own, whether or not the gate's has been used.
  if (hasReason(verdict, 'review-objects') && !review) return 'repair';
  if (has('needs-author') || deliversNothing(reportedOutcome)) return 'ask';
  if (has('once')) return repairs === 0 ? 'repair' : 'ask';
  return 'end';
}

const FAILURE_OUTPUT_LIMIT = 6000;

/** Describes a failure for a model: the reasons, and the failing tests or the output of the failing process. */
export function failureOf(reasons: readonly Reason[], receipts: readonly Receipt[]): Failure {
  const failedRun = failedRunIn(receipts);
  return {
    reasons: reasons.map(({ message }) => message),
    printed: failedRun ? { run: failedRun.ran.run, output: sayFailedRun(failedRun, FAILURE_OUTPUT_LIMIT) } : null,
  };
}
