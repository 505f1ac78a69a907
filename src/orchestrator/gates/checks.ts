import type { Changes, CommissionOrder, Outcome } from '../../core/records/order.js';
import {
  type CheckTarget,
  checkResult,
  type ReceiptOf,
  receiptsOf,
  sayEnding,
  withHint,
} from '../../core/records/receipt.js';
import { type CheckComparison, type Reason, sayCheck } from '../../core/records/verdict.js';
import { someOf } from '../../core/words.js';
import { editedTests } from '../../jobs/worker/checks.js';

/** A receipt for the candidate counts only if it is for this very tree and this very command. */
function receiptFor(
  { terms }: CommissionOrder,
  outcome: Outcome,
  name: string,
  on: CheckTarget,
): ReceiptOf<'check'> | undefined {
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

export function compareChecks(order: CommissionOrder, outcome: Outcome): CheckComparison[] {
  return order.terms.checks.map(({ name }) => {
    const [base, candidate] = (['base', 'candidate'] as const).map((on) => receiptFor(order, outcome, name, on));
    return {
      name,
      base: base ? checkResult(base.ending) : null,
      candidate: candidate ? checkResult(candidate.ending) : null,
    };
  });
}

export function checkReasons(order: CommissionOrder, outcome: Outcome, changes: Changes): Reason[] {
  const edited = editedTests(order, changes);
  return compareChecks(order, outcome).flatMap(({ name, base, candidate }): Reason[] => {
    const check = sayCheck(name);
    const receipt = receiptFor(order, outcome, name, 'candidate');
    if (candidate === 'fail') {
      const fails = base === 'pass' ? 'passed before, and fails now' : base === 'fail' ? 'still fails' : 'fails';
      return [{ code: 'check-failed', message: withHint(`${check} ${fails}`, receipt) }];
    }
    if (candidate !== 'pass') {
      const ending = receipt?.ending;
      const ranBefore = base === 'pass' || base === 'fail' ? '. It did run on the base' : '';
      return [
        {
          code: 'check-unavailable',
          message: withHint(`${check} ${ending ? sayEnding(ending) : 'was not run'}${ranBefore}`, receipt),
        },
      ];
    }
    const original = receiptFor(order, outcome, name, 'original-tests');
    if (edited.length === 0 || (original && checkResult(original.ending) === 'pass')) return [];
    return [{ code: 'tests-edited', message: `${check} passes only with its edit to ${someOf(edited, 3)}` }];
  });
}
