import type { SeatSettings } from '../../core/config/seats.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import {
  type CarryOver,
  type Commission,
  DEFAULT_BRIEF,
  isDiagnosisOrTrial,
  NO_CARRY_OVER,
} from '../../core/records/commission.js';
import { symptomsOf } from '../../core/records/lesson.js';
import type { Outcome } from '../../core/records/order.js';
import { requestedModelOf } from '../../core/records/order.js';
import { provenanceOf, servedModels } from '../../core/records/provenance.js';
import { accountIn, receiptsOf } from '../../core/records/receipt.js';
import { reviewIn } from '../../core/records/review.js';
import { isReplayed } from '../../core/records/tape.js';
import { continuesWhenRetried, hasReason, type Verdict } from '../../core/records/verdict.js';
import { dropChoreItem } from '../../decisions/chores.js';
import { offerFollowUps } from '../../decisions/kinds/follow-ups.js';
import { countsForLessons, noteFailure } from '../../decisions/lessons.js';
import { useUpGrants } from '../../decisions/rulings.js';
import { endRevision } from '../../decisions/standing-attempt.js';
import { moveItem } from '../../registry/items.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission, setCarryOver, setCommissionState, setTerms } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getItem } from '../../store/items.js';
import { addSignal } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { noteSeatWorks, REST_DURATION, restAfter, restSeat } from '../budget/rest.js';
import { closesItsItem } from '../dispatch/blind-audit.js';
import { workBeforeFailedRepair } from './failed-repair.js';
import { compareWithSubstitute } from './integrity.js';
import { carriedFrom } from './pause.js';
import { failureOf, type NextStep, stepAfter } from './retry.js';
import { askAboutVerdict, withdrawCardsOfEarlierSubmissions } from './verdict-card.js';

/** Applies a verdict to its commission: ends it, gives it one more attempt, or opens a card. Returns which. */
export function applyVerdict(
  store: Store,
  settings: SeatSettings,
  attempt: CommissionAttempt,
  outcome: Outcome,
  verdict: Verdict,
): NextStep {
  const commission = getCommission(store, attempt.order.commission);
  const { id, origin, carryOver } = commission;
  const account = accountIn(outcome.receipts);
  checkIntegrity(store, settings, commission, attempt, outcome, verdict);
  restFailedReviewer(store, settings, attempt, outcome);
  if (countsForLessons(commission, verdict)) noteFailure(store, attempt, symptomsOf(verdict, outcome.receipts));
  // Steward's own diagnosis is not worth more spend or a question, and a second attempt would bias a trial.
  let step = isDiagnosisOrTrial(commission)
    ? 'end'
    : stepAfter(verdict, carryOver, attempt.order.assignment !== null, account.outcome);
  // Nobody commissioned submitted work, so the model that it names runs only if the author says so. These terms make a
  // retry run that model.
  if (carryOver.submission && hasReason(verdict, 'model-mismatch')) {
    step = 'ask';
    setTerms(store, id, { ...commission.terms, brief: DEFAULT_BRIEF });
  }
  const judged = { ...attempt, outcome, verdict };
  const restored = workBeforeFailedRepair(store, judged)?.id;
  setCarryOver(store, id, carryOverAfter(step, carryOver, attempt, outcome, verdict, restored));
  if (step === 'repair' || step === 'rerun') {
    setCommissionState(store, id, 'queued');
    return step;
  }
  const result = restored ? 'unverified' : verdict.result;
  const isUnchanged = result === 'passed' && commission.terms.kind === 'change' && !outcome.changes?.candidate;
  setCommissionState(store, id, isUnchanged ? 'unchanged' : result);
  if (isUnchanged) dropChoreItem(store, commission, 'gate');
  if (restored || !continuesWhenRetried(verdict)) endRevision(store, id);
  useUpGrants(store, { commission: id, job: null }, attempt.id);
  addSignal(store, {
    item: commission.item,
    kind: 'verdict',
    at: store.clock.now(),
    text: `${id}: ${isUnchanged ? 'unchanged' : result}`,
    closes: false,
  });
  // A change is finished only when the author merges it. Other work is finished when it has passed.
  const isAccepted = result === 'passed' && commission.terms.kind !== 'change';
  const isDone = isAccepted && closesItsItem(store, commission) && account.outcome !== 'partial';
  if (isDone) moveItem(store, getItem(store, commission.item), 'done', 'gate');
  else if (origin === 'diagnosis') moveItem(store, getItem(store, commission.item), 'dropped', 'gate');
  if (isAccepted && !isDiagnosisOrTrial(commission)) offerFollowUps(store, commission, account.followUps);
  withdrawCardsOfEarlierSubmissions(store, commission);
  if (result !== 'passed' && !restored) askAboutVerdict(store, settings, commission, judged, step === 'ask');
  return step;
}

function carryOverAfter(
  step: NextStep,
  carryOver: CarryOver,
  attempt: CommissionAttempt,
  outcome: Outcome,
  verdict: Verdict,
  restored: string | undefined,
): CarryOver {
  const { answers, repairs, reruns, revisions, revising } = carryOver;
  if (restored) return { ...NO_CARRY_OVER, answers, revisions, revising, restored };
  if (step === 'rerun') return { ...carryOver, reruns: reruns + 1, substituted: attempt.id };
  const carried = carriedFrom(attempt, outcome, carryOver);
  const review = reviewIn(outcome.receipts);
  if (step === 'repair' && review?.objections.length)
    return { ...carryOver, ...carried, failure: null, substituted: null, review };
  if (step === 'repair')
    return {
      ...carryOver,
      ...carried,
      failure: failureOf(verdict.reasons, outcome.receipts),
      substituted: null,
      repairs: repairs + 1,
    };
  const substituted = hasReason(verdict, 'model-mismatch') ? attempt.id : null;
  const submission = substituted ? null : carryOver.submission;
  const kept = { answers, substituted, submission, revisions, revising };
  return { ...NO_CARRY_OVER, ...kept, ...(continuesWhenRetried(verdict) && carried) };
}

/** Otherwise a broken seat would be given every review, and nobody would be asked to fix it. */
function restFailedReviewer(
  store: Store,
  settings: SeatSettings,
  { order }: CommissionAttempt,
  { receipts }: Outcome,
): void {
  const fault = receiptsOf(receipts, 'reviewer')[0]?.fault;
  if (order.reviewer && fault && fault.class !== 'rejected')
    restSeat(store, settings, order.reviewer.seat, restAfter(fault, store.clock.now()));
}

function checkIntegrity(
  store: Store,
  settings: SeatSettings,
  commission: Commission,
  attempt: CommissionAttempt,
  outcome: Outcome,
  verdict: Verdict,
): void {
  const { assignment } = attempt.order;
  const wanted = requestedModelOf(attempt.order);
  if (!wanted) return;
  const { model, servedAs } = wanted;
  const provenance = provenanceOf(wanted, outcome.receipts);
  const served = servedModels(outcome.receipts);
  if (provenance === 'mismatch') {
    // A tape says nothing about what this seat's provider has served, so it must not correct earlier reports.
    if (isReplayed(attempt.order)) return;
    record(store, { type: 'integrity.offence', attempt: attempt.id, requested: model, servedAs, served });
    const cause = verdict.reasons.find(({ code }) => code === 'model-mismatch')?.message ?? '';
    // A diagnosis is one of the orchestrator's own calls. A seat that answers those with another model loses the lease.
    if (assignment && commission.origin === 'diagnosis')
      restSeat(store, settings, assignment.seat, { kind: 'proof', cause, until: store.clock.now() + REST_DURATION });
    return;
  }
  if (!assignment) return;
  if (provenance === 'verified' || (assignment.unprovenOk && receiptsOf(outcome.receipts, 'call').length > 0))
    noteSeatWorks(store, assignment.seat);
  const substituted = attemptsOf(store, commission.id).find(({ id }) => id === commission.carryOver.substituted);
  if (!substituted) return;
  const compared = compareWithSubstitute(attempt, substituted, { outcome, verdict });
  record(store, { type: 'integrity.reconciled', attempt: attempt.id, substituted: substituted.id, ...compared });
}
