import { StewardError } from '../core/errors.js';
import { type CommissionAttempt, deliverableOf } from '../core/records/attempt.js';
import {
  type Commission,
  DEFAULT_BRIEF,
  isDiagnosisOrTrial,
  NO_CARRY_OVER,
  requiredProof,
  type Terms,
} from '../core/records/commission.js';
import { type Feedback, sayFeedback } from '../core/records/feedback.js';
import { isModelWork } from '../core/records/order.js';
import { receiptsOf } from '../core/records/receipt.js';
import { retrievalsIn } from '../core/records/retrieval.js';
import type { Revision } from '../core/records/revision.js';
import { standingAttempt } from '../core/records/standing-attempt.js';
import { hasReason, type ReasonCode } from '../core/records/verdict.js';
import { normalizeForSearch } from '../core/text/text.js';
import { moveItem } from '../registry/items.js';
import { attemptsOf } from '../store/attempts.js';
import { getCommission, setCarryOver, setTerms } from '../store/commissions.js';
import { getItem } from '../store/items.js';
import { isBeingMerged } from '../store/merges.js';
import type { Store } from '../store/store.js';
import { refuseIfPlanned } from './plans/rerun.js';
import { feedbackForRevision } from './pull-requests/open-feedback.js';
import { endRevision } from './standing-attempt.js';
import { requeueCommission } from './work.js';

export type RevisionRequest = { note: string | null; run: null } | { note: null; run: string };

/** Work with one of these reasons was never kept, or must not be built on. */
const UNUSABLE: readonly ReasonCode[] = ['model-mismatch', 'secret-found', 'setup-failed', 'not-run', 'not-saved'];

/**
 * Queues another attempt that starts from a commission's work. Returns the attempt that it will start from. `shown` is
 * the feedback that a card showed. Without it, published work gets all the feedback that is open.
 */
export function reviseCommission(
  store: Store,
  id: string,
  request: RevisionRequest,
  shown?: Feedback[],
): string | null {
  return store.write(() => {
    const commission = getCommission(store, id);
    const { revisions = [] } = commission.carryOver;
    const pending = pendingRevision(commission);
    if (pending) return addToRevision(store, commission, pending, request);
    refuseUnlessRevisable(store, commission);
    const attempts = attemptsOf(store, id);
    const work = usableWork(commission, attempts, standingAttempt(commission, attempts));
    if (isClosedByItsWork(store, commission)) moveItem(store, getItem(store, commission.item), 'open', 'gate');

    endRevision(store, id);
    const { terms, carryOver } = getCommission(store, id);
    const of = work?.id ?? null;
    const feedback = shown ?? feedbackForRevision(store, commission, request.run === null ? 'model' : 'command');
    const receipts = work?.outcome?.receipts ?? [];
    const [loop] = receiptsOf(receipts, 'loop');
    setTerms(store, id, request.run === null ? termsForNote(terms) : termsForCommand(id, terms, work, request.run));
    setCarryOver(store, id, {
      ...NO_CARRY_OVER,
      answers: carryOver.answers,
      substituted: carryOver.substituted,
      checkpoint: loop && loop.ending.kind !== 'finished' ? loop.checkpoint : null,
      chapters: of === carryOver.from ? carryOver.chapters : [],
      // The earlier report's citations stay valid in its revision.
      retrieved: [...(work?.order.assignment?.retrieved ?? []), ...retrievalsIn(receipts)],
      revisions: [...revisions, { of, ...request, ...(feedback.length > 0 && { feedback }) }],
      revising: { terms, submission: carryOver.submission },
    });
    requeueCommission(store, id);
    return of;
  });
}

/** What the latest revision is given, such as "a comment from its pull request". */
export function sayGiven({ carryOver }: Commission): string {
  const { note, feedback } = carryOver.revisions?.at(-1) ?? {};
  if (!feedback) return note ? 'your remark' : 'its base as that is now';
  return `${note ? 'your remark, and with ' : ''}${sayFeedback(feedback)} from its pull request`;
}

/** Remarks that are made before the revision starts go into the same attempt. */
function addToRevision(
  store: Store,
  { id, carryOver }: Commission,
  { of, note, run }: Revision,
  request: RevisionRequest,
): string | null {
  if (request.note === note && request.run === run) return of;
  if (run !== null || request.run !== null)
    throw new StewardError(
      'refused',
      `${id} is in line to be revised by ${run === null ? 'a model' : 'a command'}. Wait for that, or take it back with "steward commission revise ${id} --undo".`,
    );
  setCarryOver(store, id, { ...carryOver, revisions: [...(carryOver.revisions ?? []), { of, ...request }] });
  return of;
}

/** A revision that is in line, and has not started. */
export function pendingRevision({ state, carryOver: { revising, revisions } }: Commission): Revision | undefined {
  return state === 'queued' && revising && !revising.recheck ? revisions?.at(-1) : undefined;
}

export function refuseUnlessRevisable(store: Store, commission: Commission): void {
  const refusal = whyNotRevisable(store, commission);
  if (refusal) throw new StewardError('refused', refusal);
  refuseIfPlanned(store, commission);
  const { id, state } = getItem(store, commission.item);
  if (state !== 'open' && !isClosedByItsWork(store, commission))
    throw new StewardError('usage', `${id} is ${state}. Open it first, with "steward item reopen ${id}".`);
}

function whyNotRevisable(store: Store, commission: Commission): string | null {
  const { id, item, state, origin } = commission;
  const noteIt = `"steward item note ${item} TEXT" adds to its next brief`;
  if (isDiagnosisOrTrial(commission))
    return `${id} is ${origin === 'trial' ? 'a cell of a trial' : 'Steward’s own diagnosis'}, which gets one attempt.`;
  if (state === 'merged' || isBeingMerged(store, id))
    return `${id} is ${state === 'merged' ? 'merged' : 'being merged'}. Order the further change with "steward commission add".`;
  if (state === 'running') return `${id} is running. Revise it when it has ended, or cancel it first.`;
  if (state === 'waiting') return `${id} waits on a card. Answer that, with your words in --note.`;
  if (state === 'queued') return `${id} is in line, so it has no finished work to revise. ${noteIt}.`;
  if (attemptsOf(store, id).length === 0)
    return `${id} never ran, so it has no work to revise. ${noteIt}, and "steward commission retry ${id}" runs it.`;
  return null;
}

/** The latest work that may be built on, beginning with `attempt`. */
function usableWork(
  commission: Commission,
  attempts: readonly CommissionAttempt[],
  attempt: CommissionAttempt | undefined,
): CommissionAttempt | undefined {
  if (!attempt || attempt.id === commission.carryOver.from) return attempt;
  const { verdict, order } = attempt;
  // A command that failed may have made half of its edits, and the author's next one is meant to replace it.
  const unusable = order.revision ? [...UNUSABLE, 'command-failed' as const] : UNUSABLE;
  if (verdict && !unusable.some((code) => hasReason(verdict, code))) return attempt;
  const before = order.revision
    ? attempts.find(({ id }) => id === order.revision?.of)
    : attempts.findLast(({ number }) => number < attempt.number);
  return usableWork(commission, attempts, before);
}

/** Work other than a change closes its own item when it passes, and sending it back takes that back. */
function isClosedByItsWork(store: Store, { item, ownsItem }: Commission): boolean {
  const { state, movedBy } = getItem(store, item);
  return ownsItem && state === 'done' && movedBy === 'gate';
}

/** A command's or submitted work goes to the lease's seat. */
export function termsForNote(terms: Terms): Terms {
  if (terms.brief !== null) return terms;
  return { ...terms, run: null, brief: DEFAULT_BRIEF, seat: null, model: null, cap: null };
}

function termsForCommand(id: string, terms: Terms, work: CommissionAttempt | undefined, run: string): Terms {
  if (!work) throw new StewardError('refused', `${id} left no work that a command could start from.`);
  const commandTerms = { ...terms, run, brief: null, cap: null };
  if (terms.kind !== 'change') {
    if (!isModelWork(work.order)) return commandTerms;
    throw new StewardError('usage', `The work of ${id} is a model’s report, which a command cannot edit. Use --note.`);
  }
  const report = normalizeForSearch(deliverableOf(work)?.text ?? '');
  return {
    ...commandTerms,
    // A command alone needs less proof than a model does, and the model's work is still in the change.
    proof: requiredProof(work.order.terms) ?? undefined,
    requires: work.order.terms.requires.filter((phrase) => !report.includes(normalizeForSearch(phrase))),
  };
}
