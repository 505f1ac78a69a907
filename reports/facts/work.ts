import { type CommissionAttempt, isForCommission } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { isAside } from '../../core/records/commission.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import type { Verdict } from '../../core/records/verdict.js';
import { attemptsOf, getAttempt } from '../../store/attempts.js';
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
  /** Every attempt at it, this one among them. */
  attempts: CommissionAttempt[];
  diagnosis: Diagnosis | null;
  /** The verdict no longer says how the work stands. Only the report of a past day tells of such work. */
  overtaken: boolean;
  /** The work report that holds its deliverable. */
  report: string | null;
}

/** An attempt that ended with no verdict, or a commission that never ran. */
export interface Mishap {
  commission: Commission;
  cause: string;
}

export function workOf(store: Store, id: string): Work | null {
  const attempt = getAttempt(store, id);
  if (!isForCommission(attempt) || !attempt.verdict) return null;
  const commission = getCommission(store, attempt.order.commission);
  const [attempts, verdict] = [attemptsOf(store, commission.id), attempt.verdict];
  return {
    commission,
    attempt,
    verdict,
    attempts,
    diagnosis: diagnosisOf(store, attempt),
    report: reportFor(store, id),
    overtaken: attempts.at(-1)?.id !== id || ![verdict.result, 'merged'].includes(commission.state),
  };
}

/** Each commission's last verdict in the span. A day also has the work that it began and that ended after midnight. */
export function gatherWork(store: Store, { events, isCurrent }: Span): Work[] {
  const ids = events.flatMap((event) =>
    (event.type === 'attempt.judged' || event.type === 'attempt.started') && event.attempt.startsWith('commission-')
      ? event.attempt
      : [],
  );
  const judged = [...new Set(ids)].flatMap((id) => workOf(store, id) ?? []);
  return [...new Map(judged.map((work) => [work.commission.id, work])).values()].filter(
    ({ commission, overtaken }) => !isAside(commission) && !(overtaken && isCurrent),
  );
}

export function gatherMishaps(store: Store, events: readonly Event[]): Mishap[] {
  const cancellations = eventsOf(events, 'commission.cancelled');
  return events
    .flatMap((event): Mishap[] => {
      if (event.type === 'commission.cancelled')
        return [{ commission: getCommission(store, event.commission), cause: event.cause }];
      if (event.type === 'attempt.paused' && event.cutOff) {
        const { order } = getAttempt(store, event.attempt);
        const cause = `${event.cause}. Its work so far is kept, and it goes on from there`;
        return order.for === 'commission' ? [{ commission: getCommission(store, order.commission), cause }] : [];
      }
      if (event.type !== 'attempt.lost' && event.type !== 'attempt.stopped') return [];
      const { order } = getAttempt(store, event.attempt);
      if (order.for !== 'commission') return [];
      // An attempt that was stopped because its commission was cancelled is told once, as the cancellation.
      const told = cancellations.some(
        ({ commission, cause }) => commission === order.commission && cause === event.cause,
      );
      return told ? [] : [{ commission: getCommission(store, order.commission), cause: event.cause }];
    })
    .filter(({ commission }) => !isAside(commission));
}

/** Earlier work that passed and is not merged, or was never verified. */
export function gatherAwaiting(store: Store, told: readonly Work[]): Commission[] {
  const isTold = new Set(told.map(({ commission }) => commission.id));
  return commissionsIn(store, ['passed', 'unverified']).filter(({ id, item, state, terms, origin }) => {
    if (isTold.has(id) || isAside({ origin }) || (state === 'passed' && terms.kind !== 'change')) return false;
    // The author's next move on an item, a merge among them, is a signal that comes after its verdict.
    const signals = signalsOf(store, item).filter(({ kind }) => kind !== 'report');
    return (
      getItem(store, item).state === 'open' &&
      signals[0]?.text === `${id}: ${state}` &&
      !signals.some(({ closes }) => closes)
    );
  });
}

/** In the order that the author commissioned it, whichever finished first. */
export function workThat({ work }: { work: readonly Work[] }, result: Verdict['result']): Work[] {
  return work
    .filter(({ verdict }) => verdict.result === result)
    .sort((a, b) => a.commission.id.localeCompare(b.commission.id, 'en', { numeric: true }));
}
