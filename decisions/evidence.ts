import type { CommissionAttempt } from '../core/records/attempt.js';
import { candidateOf, spendOfAttempt, workerSummaryParts } from '../core/records/attempt.js';
import { sayByline } from '../core/records/byline.js';
import type { Card } from '../core/records/card.js';
import { EVIDENCE_LABELS } from '../core/records/card.js';
import type { Commission } from '../core/records/commission.js';
import { failedRunIn, sayFailedRun } from '../core/records/failure.js';
import { sayFeedback } from '../core/records/feedback.js';
import { listedPaths, type Outcome } from '../core/records/order.js';
import { sayComparison } from '../core/records/proof.js';
import { receiptsOf } from '../core/records/receipt.js';
import { reviewParts } from '../core/records/review.js';
import { saySpend, totalOf } from '../core/records/spend.js';
import { hasReason } from '../core/records/verdict.js';
import { sayMergeFromUpstream } from '../core/text/base.js';
import { clip } from '../core/text/text.js';
import { count, someOf } from '../core/text/words.js';

/** The evidence on a change's card. `attempts` is all the attempts at the change. */
export function changeEvidence(attempt: CommissionAttempt, attempts: readonly CommissionAttempt[]): Card['evidence'] {
  const { outcome, verdict, branch } = attempt;
  const receipts = outcome?.receipts ?? [];
  const files = listedPaths(outcome?.changes);
  const { insertions = 0, deletions = 0 } = candidateOf(attempt) ?? {};
  const [plan] = receiptsOf(receipts, 'check-plan');
  const touched = (plan?.tests ?? []).flatMap(({ path, how, isSetting }) =>
    how !== 'added' || isSetting ? `${path} (${how})` : [],
  );
  const dependsOnTestEdits = verdict && (hasReason(verdict, 'tests-edited') || hasReason(verdict, 'tests-weakened'));
  const spends = attempts.flatMap((each) => spendOfAttempt(each) ?? []);
  const { base } = attempt.order;
  const evidence: Card['evidence'] = [
    ...reviewParts(attempt),
    ...workerSummaryParts(attempt),
    [EVIDENCE_LABELS.testEdits, dependsOnTestEdits ? (plan?.text ?? '') : ''],
    ...(verdict?.result === 'passed' ? [] : failureEvidence({ receipts })),
    ['Change', `${count(files.length, 'file')}, +${insertions} −${deletions}: ${someOf(files, 5)}`],
    [
      'Started from',
      base.kind === 'git' && base.fromUpstream ? sayMergeFromUpstream(base.branch, base.fromUpstream) : '',
    ],
    ['Test settings and old tests', someOf(touched, 5)],
    ['Checks', verdict?.checks.map(sayComparison).join('; ') ?? ''],
    ['Model', sayByline(attempt) ?? 'none: a command did it'],
    ['Cost', spends.length > 0 ? saySpend(totalOf(spends)) : 'nothing'],
    ['Branch', branch ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}

/** What the author asked for when they sent the work back, so that they can see whether it was done. */
export function revisionEvidence({ carryOver }: Commission, { order }: CommissionAttempt): Card['evidence'] {
  const { extendedOn } = order.revision ?? {};
  const evidence: Card['evidence'] = (carryOver.revisions ?? []).flatMap(({ note, run, feedback }) => {
    const asked: Card['evidence'] = [];
    if (run !== null) asked.push(['You ran', clip(run, 300)]);
    if (note !== null) asked.push(['You asked', clip(note, 600)]);
    if (feedback) asked.push(['Revised for', `${sayFeedback(feedback)} on its pull request`]);
    return asked;
  });
  if (extendedOn) evidence.push(['Includes', `the commits that were added to ${extendedOn}`]);
  return evidence;
}

export function failureEvidence({ receipts }: Pick<Outcome, 'receipts'>): Card['evidence'] {
  const failedRun = failedRunIn(receipts);
  if (!failedRun) return [];
  const isOriginal = 'on' in failedRun.ran && failedRun.ran.on === 'original-tests';
  let label: string = EVIDENCE_LABELS.printed;
  if (isOriginal) label = EVIDENCE_LABELS.originalTests;
  else if (failedRun.tests.length > 0) label = EVIDENCE_LABELS.failingTests;
  const text = sayFailedRun(failedRun, 900);
  return text ? [[label, text]] : [];
}
