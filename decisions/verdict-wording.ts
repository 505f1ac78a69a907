/** The question and the options on the card of work that did not pass. */

import type { CommissionAttempt } from '../core/records/attempt.js';
import type { CardOption } from '../core/records/card.js';
import type { Commission } from '../core/records/commission.js';
import type { Outcome } from '../core/records/order.js';
import { receiptsOf } from '../core/records/receipt.js';
import { REVISE } from '../core/records/revise-option.js';
import { continuesWhenRetried, hasReason } from '../core/records/verdict.js';
import { clip } from '../core/text/text.js';
import { asSentence } from '../core/text/words.js';
import type { Wording } from './card-kind.js';
import { doubleCapOption } from './cards.js';
import { planOption } from './plans/order.js';
import type { JudgedAttempt } from './unpassed-work.js';

export const MOVES = ['retry', 'double', 'revise', 'undo', 'plan', 'close', 'keep', 'drop'] as const;

type VerdictWording = Wording<(typeof MOVES)[number]>;

/** `earlier` is the work that a failed revision started from. */
export function withRevising(wording: VerdictWording, earlier: CommissionAttempt | undefined): VerdictWording {
  const options = [...wording.options, REVISE];
  const result = earlier?.verdict?.result;
  if (!earlier || result === 'failed') return { ...wording, options };
  const undo: CardOption<'undo'> = {
    name: 'undo',
    does: `go back to the work of ${earlier.id}, which ${result === 'passed' ? 'passed' : 'was unverified'}`,
  };
  return {
    ...wording,
    why: `${wording.why} The work from before the revision is kept.`,
    options: [...options, undo],
    recommendation: wording.recommendation === 'keep' ? 'undo' : wording.recommendation,
  };
}

export function isCapped({ receipts }: Outcome): boolean {
  return receiptsOf(receipts, 'loop').some(({ ending }) => ending.kind === 'limit' && ending.of === 'tokens');
}

export function wordingFor(commission: Commission, attempt: JudgedAttempt): VerdictWording {
  const { id, title, terms, carryOver, ownsItem } = commission;
  const { outcome, verdict } = attempt;
  const quoted = `“${clip(title, 100)}”`;
  const reasons = verdict.reasons.map(({ message }) => message).join('; ');
  const isMismatch = hasReason(verdict, 'model-mismatch');
  const keep: CardOption<'keep'> = { name: 'keep', does: `leave it ${verdict.result}, with its item open` };
  const startPoint = continuesWhenRetried(verdict) ? 'go on from where it stopped' : 'start it afresh';
  const withNote = terms.brief ? ', with your --note if you give one' : '';
  const retry: CardOption<'retry'> = {
    name: 'retry',
    does:
      carryOver.submission && isMismatch
        ? `have ${terms.model} do the item, on a seat of yours`
        : `${startPoint}${withNote}`,
  };

  const hasEvidence = receiptsOf(outcome.receipts, 'citation').length > 0;
  if (hasReason(verdict, 'already-done') && hasEvidence && verdict.result === 'unverified') {
    return {
      question: `Close “${clip(title, 100)}” as done already?`,
      why: `${asSentence(reasons)} What it cites exists. Nothing has checked that it shows the item to be done.`,
      options: [{ name: 'close', does: 'mark its item as done' }, retry, keep],
      recommendation: null,
    };
  }
  if (verdict.reasons.every(({ code }) => code === 'claim-refuted'))
    return {
      question: `Accept ${quoted}, with what was refuted in it?`,
      why: `${asSentence(reasons)} Its report marks each claim. The reviewer may be the one that is wrong.`,
      options: [{ name: 'close', does: 'mark its item as done' }, retry, keep],
      recommendation: null,
    };
  if (hasReason(verdict, 'blocked') && !isMismatch)
    return {
      question: `${quoted} is blocked. Try it again?`,
      why: asSentence(reasons),
      options: [keep, retry],
      recommendation: 'keep',
    };

  let lead = verdict.result === 'failed' ? 'It failed its gate' : 'It could not be verified';
  if (carryOver.repairs > 0) lead = `${lead}, even after a repair`;
  if (isMismatch)
    lead = carryOver.submission
      ? 'It was submitted under another model’s name'
      : 'Another model did the work, and did so again when it was rerun';
  const fixIt = ` To keep what is on its branch, commit a fix there and run "steward commission recheck ${id}".`;
  const options = hasReason(verdict, 'limit-reached')
    ? [retry, ...(isCapped(outcome) ? [doubleCapOption(terms)] : []), ...planOption(attempt), keep]
    : [keep, retry, ...planOption(attempt)];
  // An item from the author's tracker, or a plan's step, outlives one try at it.
  const canDrop = ownsItem && commission.dedupeKey === null && !attempt.order.revision;
  const drop: CardOption<'drop'> = { name: 'drop', does: 'give it up, and drop its item' };
  return {
    question: `Try ${quoted} again?`,
    why: `${asSentence(`${lead}: ${reasons}`)}${attempt.order.recheck ? fixIt : ''}`,
    options: canDrop ? [...options, drop] : options,
    recommendation: options[0]?.name ?? null,
  };
}
