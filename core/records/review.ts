/** The wording of a change's review. Cards, reports, pages and the CLI all use these functions. */

import { clip, oneLine } from '../text/text.js';
import { asSentence, capitalize, countInWords, listOf, numberInWords } from '../text/words.js';
import type { CommissionAttempt } from './attempt.js';
import { EVIDENCE_LABELS } from './card.js';
import type { Objection, Review } from './objection.js';
import { isModelWork } from './order.js';
import { type Receipt, receiptsOf } from './receipt.js';

export function reviewIn(receipts: readonly Receipt[]): Review | null {
  return receiptsOf(receipts, 'review')[0] ?? null;
}

/** Why a change that should have had a review got none, as a clause. Null if it got one, or failed before that. */
export function whyNotReviewed({ order, outcome, verdict }: CommissionAttempt): string | null {
  const receipts = outcome?.receipts ?? [];
  const wasChecked = verdict && verdict.result !== 'failed' && outcome?.changes?.candidate;
  if (order.terms.kind !== 'change' || !wasChecked) return null;
  const cause = receiptsOf(receipts, 'reviewer')[0]?.failure ?? order.whyNoReviewer ?? null;
  const isOnlyRechecked = order.recheck && !order.reviewer && isModelWork(order);
  return cause ?? (isOnlyRechecked ? 'this recheck called no model' : null);
}

/** A sentence or two on the review, with no words of the reviewer's. Empty if none was due. */
export function sayReview(attempt: CommissionAttempt): string {
  const cause = whyNotReviewed(attempt);
  const review = reviewIn(attempt.outcome?.receipts ?? []);
  if (cause) return asSentence(`it was not reviewed${review ? ' again' : ''}: ${cause}`);
  if (!review) return '';
  const { model, asked, objections, dropped } = review;
  const unmet = asked.filter(({ isMet }) => !isMet).length;
  if (objections.length > 0) return `It was reviewed by ${model}.${sayDropped(dropped, 'other objection')}`;
  const doubts =
    unmet > 0 ? ` The reviewer thinks that it does not meet ${numberInWords(unmet)} of the things asked.` : '';
  const none = dropped.length > 0 ? 'no objection that stands' : 'no objection';
  return `It was reviewed by ${model}, with ${none}.${doubts}${sayDropped(dropped, 'objection')}`;
}

function sayDropped(causes: readonly string[], noun: string): string {
  if (causes.length === 0) return '';
  const subject = capitalize(countInWords(causes.length, `${noun} was`, `${noun}s were`));
  return ` ${subject} dropped: ${[...new Set(causes)].join('; ')}.`;
}

/** The reviewer's own words, in labelled parts. */
export function reviewParts({ outcome }: CommissionAttempt): [label: string, text: string][] {
  const { asked = [], objections = [] } = reviewIn(outcome?.receipts ?? []) ?? {};
  const findings = asked.map(({ what, isMet, where }) =>
    oneLine(`${isMet ? 'Met' : 'Not met'}: ${what}${where && ` (${where})`}`),
  );
  const parts = objections.flatMap(({ problem, place, test }): [string, string][] => [
    [EVIDENCE_LABELS.objection, problem],
    [EVIDENCE_LABELS.objectionLine, place ? `${place.path}:${place.line}\n${place.quote}` : ''],
    [EVIDENCE_LABELS.objectionTest, test ? sayTest(test) : ''],
  ]);
  parts.push([EVIDENCE_LABELS.reviewFindings, findings.join('\n')]);
  return parts.filter(([, text]) => text !== '');
}

/** The clause for the verdict. The reviewer's words are quoted elsewhere, labelled as its own. */
export function sayObjections(objections: readonly Objection[]): string {
  const evidence = objections.map(({ place, test }) =>
    test ? 'with a test that fails' : `to ${clip(oneLine(place?.path ?? ''), 100)}:${place?.line}`,
  );
  return `its reviewer objects ${listOf([...new Set(evidence)])}`;
}

/** For a model. */
export function sayObjectionInFull({ problem, place, test }: Objection): string {
  return [problem, place && `At ${place.path}:${place.line}: ${place.quote}`, test && sayTest(test)]
    .filter(Boolean)
    .join('\n\n');
}

function sayTest({ path, content, command, failure }: NonNullable<Objection['test']>): string {
  return `$ cat ${path}\n${content.trimEnd()}\n$ ${command}\n${failure}`;
}
