import { type CommissionAttempt, workersWords } from '../../core/records/attempt.js';
import { type Card, type CardOption, PASSAGES, type Question } from '../../core/records/card.js';
import type { Commission } from '../../core/records/commission.js';
import { culpritIn, sayCulprit } from '../../core/records/failure.js';
import type { Outcome } from '../../core/records/order.js';
import { receiptsOf, sayCitations } from '../../core/records/receipt.js';
import { goesOnWhenRetried, hasReason, type Verdict } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { sentence, several } from '../../core/text/words.js';
import { openCard, rowFor } from '../../decisions/cards.js';
import { attemptsOf } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { doubling } from '../dispatch/admit.js';

type Judged = CommissionAttempt & { outcome: Outcome; verdict: Verdict };
type Wording = Pick<Question, 'question' | 'why' | 'options' | 'recommendation'>;

/** Opens the card for work that did not pass, and has no change that could be merged. */
export function askAboutVerdict(store: Store, commission: Commission, attempt: Judged): void {
  const { id } = commission;
  const { outcome, verdict } = attempt;
  const { receipts } = outcome;
  const refusals = receiptsOf(receipts, 'tool').filter((use) => use.result === 'refused');
  const evidence: Card['evidence'] = [
    ...workersWords(attempt),
    [PASSAGES.cites, sayCitations(receipts)],
    ...failureEvidence(outcome),
    [
      'Refused',
      hasReason(verdict, 'refused-twice') ? `${several(refusals.length, 'time')}: ${refusals.at(-1)?.note}` : '',
    ],
    ['Attempts', several(attemptsOf(store, id).length, 'attempt')],
    ['Branch', attempt.branch ?? ''],
  ];
  openCard(store, {
    subject: `gate/${id}`,
    origin: isCapped(outcome) ? 'budget' : 'gate',
    payload: { kind: 'verdict' },
    evidence: evidence.filter(([, text]) => text !== ''),
    ...wordingFor(commission, attempt),
    rows: [rowFor(store, commission, `steward commission show ${id}`)],
    blocks: [id],
  });
}

export function failureEvidence({ receipts }: Pick<Outcome, 'receipts'>): Card['evidence'] {
  const culprit = culpritIn(receipts);
  if (!culprit) return [];
  const isOriginal = 'on' in culprit.ran && culprit.ran.on === 'original-tests';
  const label = isOriginal
    ? PASSAGES.originalTests
    : culprit.tests.length > 0
      ? PASSAGES.failingTests
      : PASSAGES.printed;
  const text = sayCulprit(culprit, 900);
  return text ? [[label, text]] : [];
}

function isCapped({ receipts }: Outcome): boolean {
  return receiptsOf(receipts, 'loop').some(({ ending }) => ending.kind === 'limit' && ending.of === 'tokens');
}

function wordingFor({ title, terms, carryOver }: Commission, { outcome, verdict }: Judged): Wording {
  const quoted = `“${clip(title, 100)}”`;
  const reasons = verdict.reasons.map(({ message }) => message).join('; ');
  const isMismatch = hasReason(verdict, 'model-mismatch');
  const keep: CardOption = { name: 'keep', does: `leave it ${verdict.result}, with its item open` };
  const retry: CardOption = {
    name: 'retry',
    does:
      carryOver.submission && isMismatch
        ? `have ${terms.model} do the item, on a seat of yours`
        : `${goesOnWhenRetried(verdict) ? 'go on from where it stopped' : 'start it afresh'}${terms.brief ? ', with your --note if you give one' : ''}`,
  };

  const hasEvidence = receiptsOf(outcome.receipts, 'citation').length > 0;
  if (hasReason(verdict, 'already-done') && hasEvidence && verdict.result === 'unverified') {
    return {
      question: `Close “${clip(title, 100)}” as done already?`,
      why: `${sentence(reasons)} What it cites exists. Nothing has checked that it shows the item to be done.`,
      options: [{ name: 'close', does: 'mark its item as done' }, retry, keep],
      recommendation: null,
    };
  }
  if (hasReason(verdict, 'blocked') && !isMismatch)
    return {
      question: `${quoted} is blocked. Try it again?`,
      why: sentence(reasons),
      options: [keep, retry],
      recommendation: 'keep',
    };

  let lead = verdict.result === 'failed' ? 'It failed its gate' : 'It could not be verified';
  if (carryOver.repairs > 0) lead = `${lead}, even after a repair`;
  if (isMismatch)
    lead = carryOver.submission
      ? 'It was submitted under another model’s name'
      : 'Another model did the work, and did so again when it was rerun';
  const options = hasReason(verdict, 'limit-reached')
    ? [retry, ...(isCapped(outcome) ? [doubling(terms)] : []), keep]
    : [keep, retry];
  return {
    question: `Try ${quoted} again?`,
    why: sentence(`${lead}: ${reasons}`),
    options,
    recommendation: options[0]?.name ?? null,
  };
}
