import { type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import type { BlindAudit } from '../../core/records/blind-audit.js';
import type { Commission } from '../../core/records/commission.js';
import { isDiagnosisOrTrial } from '../../core/records/commission.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import type { Verdict } from '../../core/records/verdict.js';
import { mergeSubject } from '../../decisions/awaiting-merge.js';
import { declinedOn } from '../../decisions/kinds/merge.js';
import { attemptsOf, getAttempt } from '../../store/attempts.js';
import { getBlindAudit } from '../../store/blind-audits.js';
import { lastCardOn } from '../../store/cards.js';
import { commissionsIn, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { reportFor } from '../../store/reports.js';
import { signalsOf } from '../../store/signals.js';
import type { Store } from '../../store/store.js';
import { type Diagnosis, diagnosisOf } from './diagnosis.js';
import type { Span } from './span.js';

export interface Work {
  commission: Commission;
  attempt: CommissionAttempt;
  verdict: Verdict;
  /** Every attempt at the commission, including `attempt`. */
  attempts: CommissionAttempt[];
  diagnosis: Diagnosis | null;
  /** True if the verdict is out of date. Only the report of a past day includes such work. */
  isOutdated: boolean;
  /** The work report that holds its deliverable. */
  report: string | null;
  /** Both sides, if the work is one side of a blind audit. */
  blindAudit: BlindAudit | null;
}

/** An attempt that ended with no verdict, or a commission that never ran. */
export interface Interruption {
  commission: Commission;
  cause: string;
}

export function workOf(store: Store, id: string): Work | null {
  const attempt = getAttempt(store, id);
  if (!isForCommission(attempt) || !attempt.verdict) return null;
  const commission = getCommission(store, attempt.order.commission);
  const attempts = attemptsOf(store, commission.id);
  const { verdict } = attempt;
  const blind = commission.terms.blindWith ? getBlindAudit(store, commission.id) : null;
  return {
    commission,
    attempt,
    verdict,
    attempts,
    blindAudit: blind?.sides ?? null,
    report: blind ? blind.report : reportFor(store, id),
    diagnosis: diagnosisOf(store, attempt),
    isOutdated:
      standingAttempt(commission, attempts)?.id !== id || ![verdict.result, 'merged'].includes(commission.state),
  };
}

/**
 * Each commission's last verdict in the span. A day also includes work that began on that day and ended after midnight.
 */
export function gatherWork(store: Store, { events, isCurrent }: Span): Work[] {
  const ids = events.flatMap((event) =>
    (event.type === 'attempt.judged' || event.type === 'attempt.started') && event.attempt.startsWith('commission-')
      ? event.attempt
      : [],
  );
  const judged = [...new Set(ids)].flatMap((id) => workOf(store, id) ?? []);
  // The verdict that counts is usually the last. After a repair that failed, it is an earlier one.
  const counts = (work: Work): boolean =>
    !work.isOutdated || !judged.some((other) => other.commission.id === work.commission.id && !other.isOutdated);
  return [...new Map(judged.filter(counts).map((work) => [work.commission.id, work])).values()].filter(
    ({ commission, isOutdated }) =>
      !isDiagnosisOrTrial(commission) && !isRoutineChore(commission) && !(isOutdated && isCurrent),
  );
}

/** A chore's run that is not told as work: it had nothing to do, was nothing new, or is told as its job's failure. */
function isRoutineChore({ state, carryOver: { chore } }: Commission): boolean {
  if (state === 'unchanged') return true;
  return chore !== undefined && (!chore.isMergeable || chore.repeats !== null || chore.setAside !== null);
}

/** A change that the author declined had its verdict, and nothing broke. It is told with their other answers. */
function isDeclined(store: Store, commission: string, cause: string): boolean {
  return attemptsOf(store, commission).some(({ id }) => {
    const card = lastCardOn(store, mergeSubject(id));
    return card !== null && cause === declinedOn(card.id);
  });
}

export function gatherInterruptions(store: Store, events: readonly Event[]): Interruption[] {
  const cancellations = eventsOf(events, 'commission.cancelled');
  return events
    .flatMap((event): Interruption[] => {
      if (event.type === 'commission.cancelled') {
        if (isDeclined(store, event.commission, event.cause)) return [];
        return [{ commission: getCommission(store, event.commission), cause: event.cause }];
      }
      if (event.type === 'attempt.paused' && event.cutOff) {
        const { order } = getAttempt(store, event.attempt);
        const cause = `${event.cause}. Its work so far is kept, and it goes on from there`;
        return order.for === 'commission' ? [{ commission: getCommission(store, order.commission), cause }] : [];
      }
      if (event.type !== 'attempt.lost' && event.type !== 'attempt.stopped') return [];
      const { order } = getAttempt(store, event.attempt);
      if (order.for !== 'commission') return [];
      // An attempt that was stopped because its commission was cancelled is reported once, as the cancellation.
      const isCancellation = cancellations.some(
        ({ commission, cause }) => commission === order.commission && cause === event.cause,
      );
      return isCancellation ? [] : [{ commission: getCommission(store, order.commission), cause: event.cause }];
    })
    .filter(
      ({ commission, cause }) => !isDiagnosisOrTrial(commission) && cause !== commission.carryOver.chore?.setAside,
    );
}

/** Earlier work that passed and is not merged, or was never verified. */
export function gatherAwaiting(store: Store, reported: readonly Work[]): Commission[] {
  const reportedIds = new Set(reported.map(({ commission }) => commission.id));
  return commissionsIn(store, ['passed', 'unverified']).filter(({ id, item, state, terms, origin }) => {
    if (reportedIds.has(id) || isDiagnosisOrTrial({ origin }) || (state === 'passed' && terms.kind !== 'change'))
      return false;
    // Anything that the author does with the item later, such as a merge, adds a signal after the verdict.
    const signals = signalsOf(store, item).filter(({ kind }) => kind !== 'report');
    return (
      getItem(store, item).state === 'open' &&
      signals[0]?.text === `${id}: ${state}` &&
      !signals.some(({ closes }) => closes)
    );
  });
}

/** The work with this result, in the order that it was commissioned, not the order that it finished. */
export function workWithResult({ work }: { work: readonly Work[] }, result: Verdict['result']): Work[] {
  return work
    .filter(({ verdict }) => verdict.result === result)
    .sort((a, b) => a.commission.id.localeCompare(b.commission.id, 'en', { numeric: true }));
}
