/** What the author may decide about work, on a card or from the CLI. None of it needs the lease. */

import type { Attempt } from '../core/records/attempt.js';
import { NIGHT_ENDED } from '../core/records/attempt.js';
import type { Commission } from '../core/records/commission.js';
import { UNPASSED_STATES } from '../core/records/commission.js';
import type { Outcome } from '../core/records/order.js';
import type { Ruling } from '../core/records/ruling.js';
import { moveItem } from '../registry/items.js';
import { attemptsInFlight, attemptsOf, markEnded, markStopRequested } from '../store/attempts.js';
import { openCards } from '../store/cards.js';
import { getCommission, setCarryOver, setCommissionState } from '../store/commissions.js';
import { record } from '../store/events.js';
import { haltedAt, setHaltedAt } from '../store/halt.js';
import { getItem } from '../store/items.js';
import { endSlot, openSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { withConsequences } from '../store/watch-rows.js';
import { cardRules } from './card-rules.js';
import { withdrawCard } from './cards.js';
import { dependencySubject } from './kinds/work.js';
import { useUpGrants } from './rulings.js';

export const STOPPED_BY_AUTHOR = 'you said "steward stop"';

/** Asks an attempt to stop. A worker that has started gets the stop request at its next heartbeat. */
export function requestAttemptStop(store: Store, attempt: Attempt, cause: string): void {
  // Postponed work is kept, so a stop request with any other cause overrides a postponement.
  if (attempt.recalled !== null && (attempt.recalled !== NIGHT_ENDED || cause === NIGHT_ENDED)) return;
  store.write(() => {
    markStopRequested(store, attempt.id, cause);
    record(store, { type: 'attempt.recalled', attempt: attempt.id, cause });
    if (attempt.state !== 'started') endStoppedAttempt(store, attempt, attempt.outcome, cause);
  });
}

/** Ends an attempt that was stopped on purpose. A commission is queued again. A slot is never run twice. */
export function endStoppedAttempt(
  store: Store,
  { id, order, claim }: Attempt,
  outcome: Outcome | null,
  cause: string,
): void {
  store.write(() => {
    markEnded(store, id, 'stopped', outcome);
    record(store, { type: 'attempt.stopped', attempt: id, cause });
    if (order.for === 'job' && claim) useUpGrants(store, { commission: null, job: order.job }, order.slot);
    if (order.for === 'job') endSlot(store, order.slot, claim ? 'unknown' : 'skipped', cause);
    else if (getCommission(store, order.commission).state === 'running')
      setCommissionState(store, order.commission, 'queued');
  });
}

/** Stops a commission's attempt, if one is in flight. */
export function requestCommissionStop(store: Store, commission: string, cause: string): void {
  const last = attemptsOf(store, commission).at(-1);
  if (last && ['queued', 'started', 'finished'].includes(last.state)) requestAttemptStop(store, last, cause);
}

export function cancelCommission(store: Store, id: string, cause: string): void {
  store.write(() => {
    setCommissionState(store, id, 'cancelled');
    record(store, { type: 'commission.cancelled', commission: id, cause });
    useUpGrants(store, { commission: id, job: null }, id);
    const { origin, item } = getCommission(store, id);
    if (origin === 'diagnosis') moveItem(store, getItem(store, item), 'dropped', 'gate');
    requestCommissionStop(store, id, cause);
    withdrawObsoleteCards(store);
  });
}

/**
 * Queues a commission again, with the commissions that were held for it. `withDependencies` also reruns its
 * dependencies that did not pass.
 */
export function requeueCommission(store: Store, id: string, withDependencies = false): void {
  store.write(() => {
    setCommissionState(store, id, 'queued');
    setCarryOver(store, id, { ...getCommission(store, id).carryOver, restored: undefined });
    record(store, { type: 'commission.requeued', commission: id });
    for (const dependency of getCommission(store, id).after) {
      if (withDependencies && UNPASSED_STATES.includes(getCommission(store, dependency).state))
        requeueCommission(store, dependency, true);
    }
    releaseDependants(store, id);
    withdrawObsoleteCards(store);
  });
}

/** Requeues the commissions that were held because this commission had not passed. */
export function releaseDependants(store: Store, id: string): void {
  const held = openCards(store).find(({ subject }) => subject === dependencySubject(id))?.blocks ?? [];
  for (const dependant of held)
    if (getCommission(store, dependant).state === 'waiting') requeueCommission(store, dependant);
}

/** Requeues a commission with an answer, which goes into its next brief. */
export function resumeWith(
  store: Store,
  { id, carryOver }: Commission,
  question: string,
  ruling: Ruling,
  withDependencies = false,
): void {
  const { move, choice, note, provision } = ruling;
  const decision =
    provision && (provision.decision === 'allow' ? 'Yes. Ask for it again, and it is granted.' : 'No. Do without it.');
  const answer = [decision, move === null && choice, note].filter(Boolean).join('\n');
  // Work that asks a settled question gets its ruling long after the card was answered.
  withConsequences(store, ruling.id, () => {
    if (answer)
      setCarryOver(store, id, {
        ...carryOver,
        answers: [...carryOver.answers, { question, answer, ruling: ruling.id }],
      });
    requeueCommission(store, id, withDependencies);
  });
}

/** Withdraws the cards that no work is waiting on any more. */
export function withdrawObsoleteCards(store: Store): void {
  for (const card of openCards(store)) {
    const { commissions, states } = cardRules(card).staysWhile;
    const isWaitedOn = commissions.some((id) => states.includes(getCommission(store, id).state));
    if (commissions.length > 0 && !isWaitedOn) withdrawCard(store, card.id, 'no work is waiting on it any longer');
  }
}

/** Cancels everything in flight, and stops dispatch. Returns the attempts that it asked to stop. */
export function halt(store: Store): Attempt[] {
  return store.write(() => {
    // Finished work can do nothing more, so it is left to be judged.
    const running = attemptsInFlight(store).filter(
      ({ state, recalled }) => state !== 'finished' && (recalled ?? NIGHT_ENDED) === NIGHT_ENDED,
    );
    for (const attempt of running) {
      if (attempt.order.for === 'job') requestAttemptStop(store, attempt, STOPPED_BY_AUTHOR);
      else cancelCommission(store, attempt.order.commission, STOPPED_BY_AUTHOR);
    }
    for (const { id, state } of openSlots(store))
      if (state === 'waiting') endSlot(store, id, 'skipped', STOPPED_BY_AUTHOR);
    if (haltedAt(store) === null) {
      setHaltedAt(store, store.clock.now());
      record(store, { type: 'dispatch.stopped', recalled: running.length });
    }
    return running;
  });
}

/** Resumes dispatch. Returns false if dispatch was not stopped. */
export function liftHalt(store: Store): boolean {
  if (haltedAt(store) === null) return false;
  store.write(() => {
    setHaltedAt(store, null);
    record(store, { type: 'dispatch.resumed' });
  });
  return true;
}
