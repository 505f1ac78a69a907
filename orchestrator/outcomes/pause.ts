import { type SeatSettings, seatNamed } from '../../core/config/seats.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { WORKER_STOPPED } from '../../core/records/attempt.js';
import type { CarryOver } from '../../core/records/commission.js';
import { isAside } from '../../core/records/commission.js';
import type { Assignment, Outcome } from '../../core/records/order.js';
import { provenanceOf } from '../../core/records/provenance.js';
import { type LoopEnding, receiptsOf, retrievalsIn } from '../../core/records/receipt.js';
import type { Rest } from '../../core/records/seat.js';
import { spendOf } from '../../core/records/spend.js';
import { sentence } from '../../core/text/words.js';
import { openCard } from '../../decisions/cards.js';
import { interrupted, workCard } from '../../decisions/kinds/work.js';
import { cancelCommission } from '../../decisions/work.js';
import { markEnded } from '../../store/attempts.js';
import { openCards } from '../../store/cards.js';
import { getCommission, setCarryOver, setCommissionState } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getLease } from '../../store/lease.js';
import type { Store } from '../../store/store.js';
import { REST_FOR, restAfter, restSeat } from '../budget/rest.js';
import { standingOf } from '../budget/standing.js';
import { holdsSecret } from '../gates/containment.js';
import { relay } from './worker-question.js';

/** Work that spends something each time and never gets to its end must not go on for ever. */
const MOST_BREAKS = 3;

/** The ending of an attempt that was interrupted through no fault of its own, and so gets no verdict. */
export function pauseOf(
  { order: { assignment, terms } }: CommissionAttempt,
  { status, receipts }: Outcome,
): LoopEnding | null {
  const ending = receiptsOf(receipts, 'loop')[0]?.ending;
  if (!assignment || !ending || status === 'broken') return null;
  if (provenanceOf(assignment.model, receipts) === 'mismatch' || holdsSecret(receipts)) return null;
  if (status === 'stopped') return { kind: 'stopped' };
  const ranDry = ending.kind === 'limit' && ending.of === 'tokens' && isSeatsLimit(assignment, terms.cap, receipts);
  return ranDry || ending.kind === 'asked' || ending.kind === 'needs' || ending.kind === 'fault' ? ending : null;
}

/** Whether it was the seat that had no more. One that is short only of dollars may still leave the token cap to bind first. */
function isSeatsLimit(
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

/** What a next attempt may take over. Nothing of a model that was not the commissioned one, lest it pass under that name. */
export function carriedFrom(
  { id, order, branch }: CommissionAttempt,
  { receipts }: Outcome,
  before: CarryOver,
): Pick<CarryOver, 'from' | 'checkpoint' | 'chapters' | 'retrieved'> {
  const provenance = order.assignment && provenanceOf(order.assignment.model, receipts);
  const isOwn = provenance === 'verified' || (provenance === 'unverified' && order.assignment?.unprovenOk);
  const { from, checkpoint, chapters, retrieved } = before;
  if (!isOwn || holdsSecret(receipts)) return { from, checkpoint, chapters, retrieved };
  const shown = new Map([...retrieved, ...retrievalsIn(receipts)].map((one) => [`${one.by} ${one.name}`, one]));
  return {
    from: branch ? id : null,
    checkpoint: receiptsOf(receipts, 'loop')[0]?.checkpoint ?? checkpoint,
    chapters: [...chapters, ...receiptsOf(receipts, 'chapter').map(({ id, title }) => ({ id, title }))],
    retrieved: [...shown.values()],
  };
}

/** Keeps an interrupted attempt's work for the next, and has the commission wait: for its seat, or for the author. Returns why. */
export function pause(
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
  // First, since it settles the spend that the seat is then judged by.
  markEnded(store, attempt.id, 'stopped', outcome);
  const rest = restFor(
    store,
    settings,
    assignment,
    ending,
    calls.some(({ served }) => served !== null),
  );
  const breaks = carryOver.breaks + Number(calls.some(({ usage }) => usage.output > 0));
  const isQuestion = ending.kind === 'asked' || ending.kind === 'needs';
  const isStopped = ending.kind === 'stopped';
  let cause = `the seat ${assignment.seat} could not go on: ${ending.kind === 'fault' ? ending.fault.message : `its budget has too little left for this work’s next call to ${assignment.model}`}`;
  if (isQuestion) cause = 'it has a question for you';
  if (isStopped) cause = attempt.recalled ?? WORKER_STOPPED;
  const needsAuthor = !(rest || isStopped) || breaks >= MOST_BREAKS;
  record(store, { type: 'attempt.paused', attempt: attempt.id, cause, cutOff: isStopped });
  setCarryOver(store, id, {
    ...carryOver,
    ...carriedFrom(attempt, outcome, carryOver),
    breaks: needsAuthor ? 0 : breaks,
  });
  setCommissionState(store, id, needsAuthor ? 'waiting' : 'queued');
  if (rest) restSeat(store, settings, assignment.seat, rest);
  if (isAside(commission)) cancelCommission(store, id, cause);
  else if (isQuestion) return relay(store, getCommission(store, id), assignment, ending);
  else if (needsAuthor) {
    const origin = ending.kind === 'limit' ? 'budget' : 'worker';
    const isRepeated = rest !== null || isStopped;
    const why = isRepeated ? `It has been interrupted ${MOST_BREAKS} times. The last time, ${cause}.` : sentence(cause);
    openCard(store, workCard.ask(store, interrupted(commission, origin, why), [commission]));
  }
  return cause;
}

/** Null where the seat is not to blame. */
function restFor(
  store: Store,
  settings: SeatSettings,
  { seat: name, model }: Assignment,
  ending: LoopEnding,
  replied: boolean,
): Rest | null {
  const [seat, now] = [seatNamed(settings, name), store.clock.now()];
  if (ending.kind === 'asked' || ending.kind === 'needs' || ending.kind === 'stopped') return null;
  if (ending.kind === 'fault') {
    const lease = getLease(store);
    // A seat that has just answered is not to blame for one request that it rejects. For the same again, it is.
    const isRepeat = openCards(store).some(({ why }) => why.includes(ending.fault.message));
    const isProved = lease?.seat === name && lease.servedModel !== null && !isRepeat;
    const isOwnFault = ending.fault.class === 'rejected' && (replied || isProved || model !== seat?.model);
    return isOwnFault ? null : restAfter(ending.fault, now);
  }
  // With most of its budget left, the seat is still good for other work, and waiting for a reset would not help this.
  const standing = seat && model === seat.model ? standingOf(store, settings, name, seat) : null;
  if (!standing || standing.percent < standing.actsAt / 2) return null;
  return {
    kind: 'spent',
    cause: 'too little of its budget is left for the next call',
    until: standing.resetsAt ?? now + REST_FOR,
  };
}
