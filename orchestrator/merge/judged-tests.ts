/** A shared run stands for each change's own run only if it ran that change's tests. */

import type { Check } from '../../core/records/commission.js';
import { type CheckReceipt, checkResult, receiptsOf } from '../../core/records/receipt.js';
import { casesOf, failingIn } from '../../core/records/test-results.js';
import { Runs, titlesOf } from '../gates/runs.js';
import type { Batch, BuiltMerge } from './batch.js';

/**
 * Whether `shared`, which has the result of every test, lacks any that passed for a verdict. A verdict names only the
 * tests that its change added or fixed, so the rest are counted. The last change would meet the same tree alone.
 */
export function lacksJudgedTests(batch: Batch, shared: CheckReceipt): boolean {
  if (checkResult(shared.ending) === 'unavailable') return false;
  const passing = new Set(casesOf(shared)?.flatMap(({ title, result }) => (result === 'pass' ? title : [])));
  const ran = (shared.tests?.kind === 'listed' ? shared.tests.passed : 0) + failingIn(shared).length;
  return batch.slice(0, -1).some(({ attempt }) => {
    const receipts = receiptsOf(attempt.outcome?.receipts ?? [], 'check');
    const judged = new Runs(receipts.filter(({ name, on }) => name === shared.name && on === 'candidate'));
    return (
      ran < judged.count('passed') || titlesOf(judged.testsThatAlways('pass')).some((title) => !passing.has(title))
    );
  });
}

/**
 * The checks that must also run on this change's own commit. If it wrote tests, later code could make them skip, and a
 * `shared` run with no results by test would not show it.
 */
export function checksToRunAlone({ attempt, order }: BuiltMerge, shared: readonly CheckReceipt[]): Check[] {
  const wroteTests = receiptsOf(attempt.outcome?.receipts ?? [], 'check-plan').some(
    ({ tests, suppliedChecks }) =>
      suppliedChecks.length > 0 || tests.some(({ how, isSetting }) => how !== 'deleted' && !isSetting),
  );
  const hasResults = ({ name }: Check): boolean => shared.some((run) => run.name === name && casesOf(run) !== null);
  return wroteTests ? order.terms.checks.filter((check) => !hasResults(check)) : [];
}
