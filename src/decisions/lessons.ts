import { DAY } from '../core/duration.js';
import type { CommissionAttempt } from '../core/records/attempt.js';
import type { Measured } from '../core/records/change.js';
import type { Symptom } from '../core/records/lesson.js';
import type { Ruling } from '../core/records/ruling.js';
import { sentence, several, someOf } from '../core/words.js';
import { lastCardOn } from '../store/cards.js';
import { eventsSince, record } from '../store/events.js';
import type { Store } from '../store/store.js';
import { openCard } from './cards.js';

/** A failure recurs when it has stopped this many commissions, this lately. */
const RECURS_AT = 3;
const LATELY = 30 * DAY;

/** Notes how an attempt failed. A failure that recurs gets one card, ever, which proposes a ruling and changes nothing. */
export function noteFailure(
  store: Store,
  { id: attempt, order }: CommissionAttempt,
  symptoms: readonly Symptom[],
): void {
  for (const { signature, told, advice } of symptoms) {
    record(store, { type: 'failure.seen', attempt, commission: order.commission, signature });
    const [subject, stopped] = [`lesson/${signature}`, stoppedBy(store, signature, store.clock.now() - LATELY)];
    if (stopped.length < RECURS_AT || lastCardOn(store, subject)) continue;
    const text = `Work here has often failed in one way: ${told}. ${advice}`;
    openCard(store, {
      ...{ subject, origin: 'gate', matter: { kind: 'lesson', signature, text }, rows: [], blocks: [] },
      question: `The same failure has stopped ${several(stopped.length, 'commission')}. Make it a ruling?`,
      why: sentence(`Each time, ${told}`),
      evidence: [
        ['Proposed ruling', text],
        ['Seen in', someOf(stopped, 8)],
      ],
      options: [
        { name: 'accept', does: 'tell every model this, or your own words, and check back whether it recurs' },
        { name: 'dismiss', does: 'make no ruling, and never ask about this failure again' },
      ],
      recommendation: 'accept',
    });
  }
}

function stoppedBy(store: Store, signature: string, since: number, after = 0): string[] {
  const seen = eventsSince(store, 'failure.seen', since).filter(
    (event) => event.signature === signature && event.id > after,
  );
  return [...new Set(seen.map(({ commission }) => commission))];
}

/** Whether the failure has come back since its lesson was accepted. With no work since, nothing is known. */
export function measureLesson(store: Store, { at }: Ruling, signature: string, after: number): Measured {
  const stopped = stoppedBy(store, signature, at, after);
  if (stopped.length > 0) {
    return {
      result: 'drifted',
      method: `The failure has recurred, in ${someOf(stopped, 5)}.`,
      limit: 'That does not show whether the ruling was ignored, or is the wrong cure.',
    };
  }
  const ran = eventsSince(store, 'attempt.judged', at).filter(
    ({ id, attempt, verdict }) => id > after && attempt.startsWith('commission-') && verdict !== 'unverified',
  );
  if (ran.length === 0)
    return {
      result: 'unknown',
      method: null,
      limit: 'No work has been judged since, so the failure had no chance to recur.',
    };
  return {
    result: 'holds',
    method: `The failure has not recurred in the ${several(ran.length, 'attempt')} judged since.`,
    limit: 'That work may not have been of a sort to meet it, so this does not show that the ruling is why.',
  };
}
