import { type Check, type Proof, requiredProof } from '../../core/records/commission.js';
import type { CommissionOrder, Outcome } from '../../core/records/order.js';
import { NOTHING_SHOWN } from '../../core/records/proof.js';
import { type CheckTarget, receiptsOf } from '../../core/records/receipt.js';
import type { CheckComparison, Reason } from '../../core/records/verdict.js';
import { someOf } from '../../core/text/words.js';
import { type JudgedCheck, judgeCheck } from './judge-check.js';
import { type CheckRuns, flakyReason, type Plan, Runs } from './runs.js';

export interface JudgedChecks {
  checks: CheckComparison[];
  reasons: Reason[];
  proof: Proof | null;
}

const NO_PLAN: Plan = {
  type: 'check-plan',
  tests: [],
  isAllTests: false,
  text: '',
  suppliedChecks: [],
  notInstalled: [],
  staleLockfiles: [],
};

/** For work that never got as far as its checks. */
export function checksNotRun({ terms }: CommissionOrder): JudgedChecks {
  const checks = terms.checks.map(({ name }) => ({ name, base: null, candidate: null, redWithout: null, tests: null }));
  return { checks, reasons: [], proof: null };
}

/** What all the checks show together, and whether that is the proof that was ordered. */
export function judgeChecks(order: CommissionOrder, outcome: Outcome): JudgedChecks {
  if (order.terms.checks.length === 0) return checksNotRun(order);
  const [given] = receiptsOf(outcome.receipts, 'check-plan');
  const plan = given ?? NO_PLAN;
  const judged = order.terms.checks.map((check) => judgeCheck(runsOf(check, outcome, plan), plan));
  const checks = judged.map(({ comparison }) => comparison);
  const reasons = [...judged.flatMap((check) => check.reasons), ...planReasons(plan, judged)];
  if (!given && reasons.length === 0)
    reasons.push({ code: 'check-unavailable', message: 'its worker did not say which tests it changed' });
  const required = requiredProof(order.terms);
  if (reasons.length > 0 || required === null) return { checks, reasons, proof: null };

  const proof = checks.some(({ redWithout }) => redWithout) ? 'demonstrated' : 'no-regression';
  if (proof === 'demonstrated' || required === 'no-regression') return { checks, reasons, proof };
  const flaky = judged.find(({ wasRedByChance }) => wasRedByChance);
  const reason: Reason = flaky
    ? flakyReason(flaky.comparison.name)
    : { code: 'not-demonstrated', message: NOTHING_SHOWN };
  return { checks, reasons: [reason], proof };
}

/** A receipt counts only if it is for this very command, and one for the candidate only if it is for this very tree. */
function runsOf({ name, run }: Check, { receipts, changes }: Outcome, plan: Plan): CheckRuns {
  const own = receiptsOf(receipts, 'check').filter((receipt) => receipt.name === name && receipt.run === run);
  const runsOn = (target: CheckTarget, tree?: string): Runs =>
    new Runs(own.filter((receipt) => receipt.on === target && (tree === undefined || receipt.tree === tree)));
  return {
    name,
    base: runsOn('base'),
    candidate: runsOn('candidate', changes?.candidate?.tree),
    newTests: runsOn('new-tests'),
    originalTests: plan.tests.length === 0 ? null : runsOn(plan.isAllTests ? 'base' : 'original-tests'),
  };
}

function planReasons({ tests, notInstalled }: Plan, judged: readonly JudgedCheck[]): Reason[] {
  const reasons: Reason[] = [];
  const deleted = tests.flatMap(({ path, how, isSetting }) => (how === 'deleted' && !isSetting ? path : []));
  // For a check with no results by test, a deleted file is all that there is to go by.
  const isUnseen = judged.some(({ comparison }) => !comparison.tests && comparison.candidate === 'pass');
  const isNamedAlready = judged.some(({ comparison }) => comparison.tests?.lost.length);
  if (deleted.length > 0 && isUnseen && !isNamedAlready)
    reasons.push({ code: 'tests-weakened', message: `it deletes ${someOf(deleted, 3)} from the tests` });
  if (notInstalled.length > 0) {
    const message = `it changes the dependencies in ${someOf(notInstalled, 3)}, and the checks ran with the old ones. Have checkout.setup install them`;
    reasons.push({ code: 'check-unavailable', message });
  }
  return reasons;
}
