import { type CommissionAttempt, workerSummaryParts } from '../core/records/attempt.js';
import { type Card, EVIDENCE_LABELS } from '../core/records/card.js';
import { sayRefutations } from '../core/records/claim-results.js';
import type { Outcome } from '../core/records/order.js';
import { receiptsOf, sayCitations } from '../core/records/receipt.js';
import { hasReason, type Verdict } from '../core/records/verdict.js';
import { clip } from '../core/text/text.js';
import { countInWords } from '../core/text/words.js';
import { failureEvidence } from './evidence.js';

export type JudgedAttempt = CommissionAttempt & { outcome: Outcome; verdict: Verdict };

/** What a card shows of work that did not pass. `attempts` is how many it has had. */
export function unpassedEvidence(attempt: JudgedAttempt, attempts: number): Card['evidence'] {
  const { outcome, verdict } = attempt;
  const refusals = receiptsOf(outcome.receipts, 'tool').filter((use) => use.result === 'refused');
  const refused = `${countInWords(refusals.length, 'time')}: ${refusals.at(-1)?.note}`;
  const evidence: Card['evidence'] = [
    ...workerSummaryParts(attempt),
    [EVIDENCE_LABELS.cites, sayCitations(outcome.receipts)],
    [EVIDENCE_LABELS.objection, sayRefutations(outcome.receipts)],
    ['Command', clip(attempt.order.terms.run ?? '', 300)],
    ...failureEvidence(outcome),
    ['Refused', hasReason(verdict, 'refused-twice') ? refused : ''],
    ['Attempts', countInWords(attempts, 'attempt')],
    ['Branch', attempt.branch ?? ''],
  ];
  return evidence.filter(([, text]) => text !== '');
}
