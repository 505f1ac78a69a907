import { type Check, type Proof, requiredProof } from '../../core/records/commission.js';
import type { CommissionOrder, Outcome } from '../../core/records/order.js';
import { NOTHING_SHOWN } from '../../core/records/proof.js';
import { type CheckTarget, receiptsOf } from '../../core/records/receipt.js';
import type { CheckComparison, Reason } from '../../core/records/verdict.js';
import { isRecordOf } from '../../core/secrets/redactor.js';
import { someOf } from '../../core/text/words.js';
import { type JudgedCheck, judgeCheck } from './judge-check.js';
import { type CheckPlanReceipt, type CheckRuns, flakyReason, Runs } from './runs.js';

export interface JudgedChecks {
  checks: CheckComparison[];
  reasons: Reason[];
  proof: Proof | null;
}

const NO_PLAN: CheckPlanReceipt = {
  type: 'check-plan',
  tests: [],
  isAllTests: false,
  text: '',
  suppliedChecks: [],
  notInstalled: [],
  staleLockfiles: [],
};

/** The result for work that ended before its checks ran. */
export function checksNotRun({ terms }: CommissionOrder): JudgedChecks {
  const checks = terms.checks.map(({ name }) => ({ name, base: null, candidate: null, redWithout: null, tests: null }));
  return { checks, reasons: [], proof: null };
}

/** Judges all the checks together, and decides whether they give the proof that the order requires. */
export function judgeChecks(order: CommissionOrder, outcome: Outcome): JudgedChecks {
  if (order.terms.checks.length === 0) return checksNotRun(order);
  const [reportedPlan] = receiptsOf(outcome.receipts, 'check-plan');
  const plan = reportedPlan ?? NO_PLAN;
  const judged = order.terms.checks.map((check) => judgeCheck(runsOf(check, outcome, plan), plan));
  const checks = judged.map(({ comparison }) => comparison);
  const reasons = [...judged.flatMap((check) => check.reasons), ...planReasons(plan, judged)];
  if (!reportedPlan && reasons.length === 0)
    reasons.push({ code: 'check-unavailable', message: 'its worker did not say which tests it changed' });
  const required = requiredProof(order.terms);
  if (reasons.length > 0 || required === null) return { checks, reasons, proof: null };

  const proof = checks.some(({ redWithout }) => redWithout) ? 'demonstrated' : 'no-regression';
  if (proof === 'demonstrated' || required === 'no-regression') return { checks, reasons, proof };
  const flaky = judged.find(({ wasFlakyWithoutChange }) => wasFlakyWithoutChange);
  const reason: Reason = flaky
    ? flakyReason(flaky.comparison.name)
    : { code: 'not-demonstrated', message: NOTHING_SHOWN };
  return { checks, reasons: [reason], proof };
}

/**
 * A receipt counts only if it is for exactly this command, less its secrets. A candidate's receipt must also be for exactly this tree.
 */
function runsOf({ name, run }: Check, { receipts, changes }: Outcome, plan: CheckPlanReceipt): CheckRuns {
  const matching = receiptsOf(receipts, 'check').filter(
    (receipt) => receipt.name === name && isRecordOf(receipt.run, run),
  );
  const runsOn = (target: CheckTarget, tree?: string): Runs =>
    new Runs(matching.filter((receipt) => receipt.on === target && (tree === undefined || receipt.tree === tree)));
  return {
    name,
    base: runsOn('base'),
    candidate: runsOn('candidate', changes?.candidate?.tree),
    newTests: runsOn('new-tests'),
    originalTests: plan.tests.length === 0 ? null : runsOn(plan.isAllTests ? 'base' : 'original-tests'),
  };
}

function planReasons({ tests, notInstalled }: CheckPlanReceipt, judged: readonly JudgedCheck[]): Reason[] {
  const reasons: Reason[] = [];
  const deleted = tests.flatMap(({ path, how, isSetting }) => (how === 'deleted' && !isSetting ? path : []));
  // If a check gives no per-test results, a deleted file is the only sign of lost tests.
  const passesWithoutTestResults = judged.some(
    ({ comparison }) => !comparison.tests && comparison.candidate === 'pass',
  );
  const areLostTestsReported = judged.some(({ comparison }) => comparison.tests?.lost.length);
  if (deleted.length > 0 && passesWithoutTestResults && !areLostTestsReported)
    reasons.push({ code: 'tests-weakened', message: `it deletes ${someOf(deleted, 3)} from the tests` });
  if (notInstalled.length > 0) {
    const message = `it changes the dependencies in ${someOf(notInstalled, 3)}, and the checks ran with the old ones. Have checkout.setup install them`;
    reasons.push({ code: 'check-unavailable', message });
  }
  return reasons;
}
