import { type CheckReceipt, type CheckResult, checkResult } from '../../../core/records/receipt.js';
import { casesOf, failingIn, failureKey } from '../../../core/records/test-results.js';

export const resultOf = ({ ending }: CheckReceipt): CheckResult => checkResult(ending);

/** A run that could not finish never counts as different, because a rerun would only reach the time limit again. */
export function differs(a: CheckReceipt, b: CheckReceipt): boolean {
  if (resultOf(a) === 'unavailable' || resultOf(b) === 'unavailable') return false;
  const failures = (run: CheckReceipt): string => {
    const keys = failingIn(run).map((test) => [test.title, failureKey(test)]);
    return JSON.stringify(keys.sort());
  };
  return resultOf(a) !== resultOf(b) || failures(a) !== failures(b);
}

export function lacksTestsOf(run: CheckReceipt, other: CheckReceipt): boolean {
  const executed = (receipt: CheckReceipt): string[] =>
    (casesOf(receipt) ?? []).flatMap(({ title, result }) => (result === 'skip' ? [] : title));
  const present = new Set(executed(run));
  return resultOf(run) !== 'unavailable' && executed(other).some((title) => !present.has(title));
}

/** For two runs on the same files. */
export function disagree(a: CheckReceipt, b: CheckReceipt): boolean {
  return differs(a, b) || lacksTestsOf(a, b) || lacksTestsOf(b, a);
}

/** Like `disagree`, and also true if only one of the two could finish. */
export function contradicts(a: CheckReceipt, b: CheckReceipt): boolean {
  return resultOf(a) !== resultOf(b) || disagree(a, b);
}

/** A named test that fails counts even if the check exits 0. */
export function isGreen(run: CheckReceipt): boolean {
  return resultOf(run) === 'pass' && failingIn(run).length === 0;
}

export function isReused({ reusedFrom, setupReusedFrom }: CheckReceipt): boolean {
  return reusedFrom !== undefined || setupReusedFrom !== undefined;
}

/**
 * If a copied set-up does not work, a test may skip itself or be left out, and the check still passes. Only a fresh run's
 * results by test can show that.
 */
export function mayLackTests(run: CheckReceipt): boolean {
  return run.setupReusedFrom !== undefined && casesOf(run) !== null;
}
