import { type CommissionAttempt, candidateOf, spendOfAttempt, workersWords } from '../../core/records/attempt.js';
import { type Card, PASSAGES } from '../../core/records/card.js';
import { bylineWanted } from '../../core/records/order.js';
import { sayComparison } from '../../core/records/proof.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { receiptsOf } from '../../core/records/receipt.js';
import { saySpend, totalOf } from '../../core/records/spend.js';
import { hasReason } from '../../core/records/verdict.js';
import { count, listOf, someOf } from '../../core/text/words.js';
import { failureEvidence } from '../outcomes/verdict-card.js';

/** What the card of a change shows of it. `attempts` is all that were made at it, and `attempt` is the last. */
export function changeEvidence(attempt: CommissionAttempt, attempts: readonly CommissionAttempt[]): Card['evidence'] {
  const { order, outcome, verdict, branch } = attempt;
  const receipts = outcome?.receipts ?? [];
  const files = outcome?.changes?.files.map(({ path }) => path) ?? [];
  const { insertions = 0, deletions = 0 } = candidateOf(attempt) ?? {};
  const [plan] = receiptsOf(receipts, 'check-plan');
  const touched = (plan?.tests ?? []).flatMap(({ path, how, isSetting }) =>
    how !== 'added' || isSetting ? `${path} (${how})` : [],
  );
  const restsOnTests = verdict && (hasReason(verdict, 'tests-edited') || hasReason(verdict, 'tests-weakened'));
  const evidence: Card['evidence'] = [
    ...workersWords(attempt),
    [PASSAGES.testEdits, restsOnTests ? (plan?.text ?? '') : ''],
    ...(verdict?.result === 'passed' ? [] : failureEvidence({ receipts })),
    ['Change', `${count(files.length, 'file')}, +${insertions} −${deletions}: ${someOf(files, 5)}`],
    ['Old tests and settings', someOf(touched, 5)],
    ['Checks', verdict?.checks.map(sayComparison).join('; ') ?? ''],
    ['Model', sayModel(attempt)],
    ['Cost', order.assignment ? saySpend(totalOf(attempts.flatMap((each) => spendOfAttempt(each) ?? []))) : 'nothing'],
    ['Branch', branch ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}

function sayModel({ order, outcome }: CommissionAttempt): string {
  const wanted = bylineWanted(order);
  if (!wanted) return 'none: a command did it';
  const receipts = outcome?.receipts ?? [];
  const isProven = provenanceOf(wanted.model, receipts) === 'verified';
  const who = isProven ? listOf(servedModels(receipts)) : `unproven (${wanted.model} was asked for)`;
  return `${who}, ${order.assignment ? `on the seat ${order.assignment.seat}` : 'by the transcript that was submitted'}`;
}
