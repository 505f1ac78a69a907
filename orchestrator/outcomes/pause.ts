import { type SeatSettings, seatNamed } from '../../core/config/seats.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { WORKER_STOPPED } from '../../core/records/attempt.js';
import type { CarryOver } from '../../core/records/commission.js';
import { isDiagnosisOrTrial } from '../../core/records/commission.js';
import type { Assignment, Outcome } from '../../core/records/order.js';
import { provenanceOf } from '../../core/records/provenance.js';
import { type LoopEnding, receiptsOf } from '../../core/records/receipt.js';
import { retrievalsIn } from '../../core/records/retrieval.js';
import type { Cooldown } from '../../core/records/seat.js';
import { spendOf } from '../../core/records/spend.js';
import { asSentence } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import { interrupted, workCard } from '../../decisions/kinds/work.js';
import { cancelCommission } from '../../decisions/work.js';
import { markEnded } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { getCommission, setCarryOver, setCommissionState } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { REST_DURATION, restAfter, restSeat } from '../budget/rest.js';
import { seatUsageOf } from '../budget/usage.js';
import { containsSecret } from '../gates/containment.js';
import { relayQuestion } from './worker-question.js';

/** Work that spends something on each attempt and never finishes must not continue forever. */
const MOST_INTERRUPTIONS = 3;

/** The ending of an attempt that was interrupted through no fault of its own. Such an attempt gets no verdict. */
export function interruptionOf(
  { order: { assignment, terms } }: CommissionAttempt,
  { status, receipts }: Outcome,
): LoopEnding | null {
  const ending = receiptsOf(receipts, 'loop')[0]?.ending;
  if (!assignment || !ending || status === 'broken') return null;
  if (provenanceOf(assignment, receipts) === 'mismatch' || containsSecret(receipts)) return null;
  if (status === 'stopped') return { kind: 'stopped' };
  const seatRanOut = ending.kind === 'limit' && ending.of === 'tokens' && hitSeatLimit(assignment, terms.cap, receipts);
  return seatRanOut || ending.kind === 'asked' || ending.kind === 'needs' || ending.kind === 'fault' ? ending : null;
}

/**
 * Whether the seat's budget stopped the work, and not the work's cap. If the seat is only short of dollars, the token
 * cap may still be reached first.
 */
function hitSeatLimit(
  { narrowed, allowance, price }: Assignment,
  cap: number | null,
  receipts: Outcome['receipts'],
): boolean {
  if (!narrowed || allowance.tokens !== cap) return narrowed;
  const { tokens, usd } = spendOf(
    receiptsOf(receipts, 'call').map(({ usage }) => usage),
    price,
  );
  return (usd ?? 0) / (allowance.usd || 1) > tokens / allowance.tokens;
}

/**
 * What the next attempt may take over. It takes nothing from a model other than the commissioned one, because that work
 * could then pass under the wrong model's name.
 */
export function carriedFrom(
  { id, order, branch }: CommissionAttempt,
  { receipts, changes }: Outcome,
  before: CarryOver,
): Pick<CarryOver, 'from' | 'checkpoint' | 'chapters' | 'retrieved'> {
  const provenance = order.assignment && provenanceOf(order.assignment, receipts);
  const isCommissionedModel =
    provenance === 'verified' || (provenance === 'unverified' && order.assignment?.unprovenOk);
  const { from, checkpoint, chapters, retrieved } = before;
  if (!isCommissionedModel || containsSecret(receipts)) return { from, checkpoint, chapters, retrieved };
  const retrievals = new Map(
    [...retrieved, ...retrievalsIn(receipts)].map((retrieval) => [`${retrieval.by} ${retrieval.name}`, retrieval]),
  );
  const hasFiles = order.base.kind === 'git' ? branch !== null : Boolean(changes?.files.length);
  return {
    from: hasFiles ? id : null,
    checkpoint: receiptsOf(receipts, 'loop')[0]?.checkpoint ?? checkpoint,
    chapters: [...chapters, ...receiptsOf(receipts, 'chapter').map(({ id, title }) => ({ id, title }))],
    retrieved: [...retrievals.values()],
  };
}

/**
 * Keeps an interrupted attempt's work for the next attempt, and makes the commission wait for its seat or for the
 * author. Returns why it waits.
 */
export function pauseAttempt(
  store: Store,
  settings: SeatSettings,
  attempt: CommissionAttempt,
  assignment: Assignment,
  outcome: Outcome,
  ending: LoopEnding,
): string {
  const commission = getCommission(store, attempt.order.commission);
  const { id, carryOver } = commission;
  const calls = receiptsOf(outcome.receipts, 'call');
  // This comes first, because it settles the spend that `restFor` reads.
  markEnded(store, attempt.id, 'stopped', outcome);
  const hasReplied = calls.some(({ served }) => served !== null);
  const rest = restFor(store, settings, assignment, ending, hasReplied);
  const hasOutput = calls.some(({ usage }) => usage.output > 0);
  const breaks = hasOutput ? carryOver.breaks + 1 : carryOver.breaks;
  const isQuestion = ending.kind === 'asked' || ending.kind === 'needs';
  const isStopped = ending.kind === 'stopped';
  const seatProblem =
    ending.kind === 'fault'
      ? ending.fault.message
      : `its budget has too little left for this work’s next call to ${assignment.model}`;
  let cause = `the seat ${assignment.seat} could not go on: ${seatProblem}`;
  if (isQuestion) cause = 'it has a question for you';
  if (isStopped) cause = attempt.recalled ?? WORKER_STOPPED;
  const needsAuthor = !(rest || isStopped) || breaks >= MOST_INTERRUPTIONS;
  record(store, { type: 'attempt.paused', attempt: attempt.id, cause, cutOff: isStopped });
  setCarryOver(store, id, {
    ...carryOver,
    ...carriedFrom(attempt, outcome, carryOver),
    breaks: needsAuthor ? 0 : breaks,
  });
  setCommissionState(store, id, needsAuthor ? 'waiting' : 'queued');
  if (rest) restSeat(store, settings, assignment.seat, rest);
  if (isDiagnosisOrTrial(commission)) cancelCommission(store, id, cause);
  else if (isQuestion) return relayQuestion(store, getCommission(store, id), assignment, ending);
  else if (needsAuthor) {
    const origin = ending.kind === 'limit' ? 'budget' : 'worker';
    const isRepeated = rest !== null || isStopped;
    const why = isRepeated
      ? `It has been interrupted ${MOST_INTERRUPTIONS} times. The last time, ${cause}.`
      : asSentence(cause);
    openCard(store, workCard.ask(store, interrupted(commission, origin, why), [commission]));
  }
  return cause;
}

/** The rest period that this ending gives the seat. Null if the seat is not at fault. */
function restFor(
  store: Store,
  settings: SeatSettings,
  { seat: name, model }: Assignment,
  ending: LoopEnding,
  replied: boolean,
): Cooldown | null {
  const seat = seatNamed(settings, name);
  const now = store.clock.now();
  if (ending.kind === 'asked' || ending.kind === 'needs' || ending.kind === 'stopped') return null;
  if (ending.kind === 'fault') {
    // A tape would differ from the request again, however long its seat rested.
    if (seat?.replay && ending.fault.class === 'rejected') return null;
    const lease = getLease(store);
    // A seat that has just answered is not at fault for rejecting one request. It is at fault if the same error
    // repeats.
    const isRepeat = openCards(store).some(({ why }) => why.includes(ending.fault.message));
    const isProved = lease?.seat === name && lease.servedModel !== null && !isRepeat;
    const isRequestAtFault = ending.fault.class === 'rejected' && (replied || isProved || model !== seat?.model);
    return isRequestAtFault ? null : restAfter(ending.fault, now);
  }
  // With most of its budget left, the seat can still do other work, and waiting for a reset would not help this work.
  const usage = seat && model === seat.model ? seatUsageOf(store, settings, name, seat) : null;
  if (!usage || usage.percent < usage.actsAt / 2) return null;
  return {
    kind: 'spent',
    cause: 'too little of its budget is left for the next call',
    until: usage.resetsAt ?? now + REST_DURATION,
  };
}
