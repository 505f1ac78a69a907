import type { CommissionAttempt } from '../core/records/attempt.js';
import { candidateOf, spendOfAttempt, workersWords } from '../core/records/attempt.js';
import { sayByline } from '../core/records/byline.js';
import type { Card } from '../core/records/card.js';
import { PASSAGES } from '../core/records/card.js';
import { culpritIn, sayCulprit } from '../core/records/failure.js';
import type { Outcome } from '../core/records/order.js';
import { sayComparison } from '../core/records/proof.js';
import { receiptsOf } from '../core/records/receipt.js';
import { saySpend, totalOf } from '../core/records/spend.js';
import { hasReason } from '../core/records/verdict.js';
import { count, someOf } from '../core/text/words.js';

/** The evidence on a change's card. `attempts` is all the attempts at the change, and `attempt` is the last of them. */
export function changeEvidence(attempt: CommissionAttempt, attempts: readonly CommissionAttempt[]): Card['evidence'] {
  const { order, outcome, verdict, branch } = attempt;
  const receipts = outcome?.receipts ?? [];
  const files = outcome?.changes?.files.map(({ path }) => path) ?? [];
  const { insertions = 0, deletions = 0 } = candidateOf(attempt) ?? {};
  const [plan] = receiptsOf(receipts, 'check-plan');
  const touched = (plan?.tests ?? []).flatMap(({ path, how, isSetting }) =>
    how !== 'added' || isSetting ? `${path} (${how})` : [],
  );
  const dependsOnTestEdits = verdict && (hasReason(verdict, 'tests-edited') || hasReason(verdict, 'tests-weakened'));
  const evidence: Card['evidence'] = [
    ...workersWords(attempt),
    [PASSAGES.testEdits, dependsOnTestEdits ? (plan?.text ?? '') : ''],
    ...(verdict?.result === 'passed' ? [] : failureEvidence({ receipts })),
    ['Change', `${count(files.length, 'file')}, +${insertions} −${deletions}: ${someOf(files, 5)}`],
    ['Old tests and settings', someOf(touched, 5)],
    ['Checks', verdict?.checks.map(sayComparison).join('; ') ?? ''],
    ['Model', sayByline(attempt) ?? 'none: a command did it'],
    ['Cost', order.assignment ? saySpend(totalOf(attempts.flatMap((each) => spendOfAttempt(each) ?? []))) : 'nothing'],
    ['Branch', branch ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}

export function failureEvidence({ receipts }: Pick<Outcome, 'receipts'>): Card['evidence'] {
  const culprit = culpritIn(receipts);
  if (!culprit) return [];
  const isOriginal = 'on' in culprit.ran && culprit.ran.on === 'original-tests';
  let label: string = PASSAGES.printed;
  if (isOriginal) label = PASSAGES.originalTests;
  else if (culprit.tests.length > 0) label = PASSAGES.failingTests;
  const text = sayCulprit(culprit, 900);
  return text ? [[label, text]] : [];
}
