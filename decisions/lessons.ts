import type { CommissionAttempt } from '../core/records/attempt.js';
import type { CheckbackResult } from '../core/records/change.js';
import { type Commission, isChore, isDiagnosisOrTrial } from '../core/records/commission.js';
import type { Symptom } from '../core/records/lesson.js';
import type { Ruling } from '../core/records/ruling.js';
import { replayedModelOf } from '../core/records/tape.js';
import type { Verdict } from '../core/records/verdict.js';
import { countInWords, someOf } from '../core/text/words.js';
import { DAY } from '../core/time/duration.js';
import { getAttempt } from '../store/attempts.js';
import { lastCardOn } from '../store/cards.js';
import { getCommission } from '../store/commissions.js';
import { eventsSince, record } from '../store/events.js';
import type { Store } from '../store/store.js';
import { openCard } from './cards.js';
import { lessonCard, lessonSubject } from './kinds/lesson.js';

/** A failure counts as recurring when it has come up in this many commissions within `RECURRENCE_WINDOW`. */
const RECURS_AT = 3;
const RECURRENCE_WINDOW = 30 * DAY;

/**
 * Whether an attempt's failures count. Those of a trial, a diagnosis, a recheck or a substitute model say nothing about
 * normal work. A command that a chore repeats is one finding about its job, and no ruling for models can cure it.
 */
export function countsForLessons(commission: Commission, { reasons }: Verdict): boolean {
  if (isChore(commission) && commission.terms.run !== null) return false;
  if (commission.carryOver.revising?.recheck) return false;
  return !isDiagnosisOrTrial(commission) && !reasons.some(({ code }) => code === 'model-mismatch');
}

/**
 * Records how an attempt failed. A recurring failure gets only one card, ever. The card proposes a ruling and changes
 * nothing itself.
 */
export function noteFailure(
  store: Store,
  { id: attempt, order }: CommissionAttempt,
  symptoms: readonly Symptom[],
): void {
  if (replayedModelOf(order)) return;
  for (const symptom of symptoms) {
    const { signature } = symptom;
    record(store, { type: 'failure.seen', attempt, commission: order.commission, signature });
    const affected = commissionsWithFailure(store, signature, store.clock.now() - RECURRENCE_WINDOW);
    if (affected.length >= RECURS_AT && !lastCardOn(store, lessonSubject(signature)))
      openCard(store, lessonCard.ask(symptom, affected));
  }
}

function commissionsWithFailure(store: Store, signature: string, since: number, afterEventId = 0): string[] {
  const events = eventsSince(store, 'failure.seen', since).filter(
    (event) => event.signature === signature && event.id > afterEventId,
  );
  return [...new Set(events.map(({ commission }) => commission))];
}

/** Whether the failure has come back since its lesson was accepted. If no work has run since, the result is unknown. */
export function measureLesson(store: Store, { at }: Ruling, signature: string, afterEventId: number): CheckbackResult {
  const affected = commissionsWithFailure(store, signature, at, afterEventId);
  if (affected.length > 0) {
    return {
      result: 'drifted',
      method: `The failure has recurred, in ${someOf(affected, 5)}.`,
      limit: 'That does not show whether the ruling was ignored, or is the wrong cure.',
    };
  }
  const couldShowFailure = (attempt: string): boolean => {
    const { order, verdict } = getAttempt(store, attempt);
    return (
      order.for === 'commission' &&
      !replayedModelOf(order) &&
      verdict !== null &&
      countsForLessons(getCommission(store, order.commission), verdict)
    );
  };
  const ran = eventsSince(store, 'attempt.judged', at).filter(
    ({ id, attempt, verdict }) => id > afterEventId && verdict !== 'unverified' && couldShowFailure(attempt),
  );
  if (ran.length === 0)
    return {
      result: 'unknown',
      method: null,
      limit: 'No work has been judged since, so the failure had no chance to recur.',
    };
  return {
    result: 'holds',
    method: `The failure has not recurred in the ${countInWords(ran.length, 'attempt')} judged since.`,
    limit: 'That work may not have been of a sort to meet it, so this does not show that the ruling is why.',
  };
}
