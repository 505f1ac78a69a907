import type { Changes, Order, Outcome } from '../../core/records/order.js';
import { type CheckTarget, checkResult, type ReceiptOf, receiptsOf, sayEnding } from '../../core/records/receipt.js';
import { type CheckComparison, type Reason, sayCheck } from '../../core/records/verdict.js';
import { someOf } from '../../core/words.js';
import { editedTests } from '../../jobs/worker/checks.js';

/** A receipt for the candidate counts only if it is for this very tree and this very command. */
function receiptFor({ terms }: Order, outcome: Outcome, name: string, on: CheckTarget): ReceiptOf<'check'> | undefined {
  const run = terms.checks.find((check) => check.name === name)?.run;
  const tree = on === 'candidate' ? outcome.changes?.candidate?.tree : undefined;
  return receiptsOf(outcome.receipts, 'check').find(
    (receipt) =>
      receipt.name === name &&
      receipt.run === run &&
      receipt.on === on &&
      (tree === undefined || receipt.tree === tree),
  );
}

export function compareChecks(order: Order, outcome: Outcome): CheckComparison[] {
  return order.terms.checks.map(({ name }) => {
    const [base, candidate] = (['base', 'candidate'] as const).map((on) => receiptFor(order, outcome, name, on));
    return {
      name,
      base: base ? checkResult(base.ending) : null,
      candidate: candidate ? checkResult(candidate.ending) : null,
    };
  });
}

export function checkReasons(order: Order, outcome: Outcome, changes: Changes): Reason[] {
  const edited = editedTests(order, changes);
  return compareChecks(order, outcome).flatMap(({ name, base, candidate }): Reason[] => {
    const check = sayCheck(name);
    if (candidate === 'fail') {
      const fails = base === 'pass' ? 'passed before, and fails now' : base === 'fail' ? 'still fails' : 'fails';
      return [{ code: 'check-failed', message: `${check} ${fails}` }];
    }
    if (candidate !== 'pass') {
      const ending = receiptFor(order, outcome, name, 'candidate')?.ending;
      const ranBefore = base === 'pass' || base === 'fail' ? '. It did run on the base' : '';
      return [
        { code: 'check-unavailable', message: `${check} ${ending ? sayEnding(ending) : 'was not run'}${ranBefore}` },
      ];
    }
    const original = receiptFor(order, outcome, name, 'original-tests');
    if (edited.length === 0 || (original && checkResult(original.ending) === 'pass')) return [];
    return [{ code: 'tests-edited', message: `${check} passes only with its edit to ${someOf(edited, 3)}` }];
  });
}
