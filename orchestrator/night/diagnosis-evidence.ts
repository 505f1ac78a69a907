import type { Attempt } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import type { Event } from '../../core/records/event.js';
import { sayFailure } from '../../core/records/failure.js';
import type { Assignment } from '../../core/records/order.js';
import { clip } from '../../core/text/text.js';
import { iso } from '../../core/time/calendar.js';
import { type AssistSettings, isAssistOn } from '../../decisions/assists.js';
import { getAttempt } from '../../store/attempts.js';
import { allEvents, recentEvents } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { failureOf } from '../outcomes/retry.js';

const LATEST_PROBLEMS = 5;

/** What a diagnosis is shown, and so may cite: the failure that it is about, or else the latest problems. */
export function diagnosisEvidence(
  store: Store,
  settings: AssistSettings,
  commission: Commission,
): Pick<Assignment, 'material' | 'events'> {
  const events: Event[] =
    commission.origin === 'diagnosis'
      ? allEvents(store, 'attempt.judged').filter(({ attempt }) => attempt === commission.carryOver.from)
      : latestProblems(store, commission);
  return {
    material: events.map((event) => ({
      source: `event ${event.id}`,
      text: `[event ${event.id}] ${iso(event.at)}\n${sayEvent(store, settings, event)}`,
    })),
    events: events.map(({ id }) => id),
  };
}

/** Work that the author kept to one seat or model is left out, unless the diagnosis is kept to the same. */
function latestProblems(store: Store, { terms }: Commission): Event[] {
  const isForThisModel = ({ order }: Attempt): boolean =>
    order.for === 'job' ||
    ([null, terms.seat].includes(order.terms.seat) && [null, terms.model].includes(order.terms.model));
  return recentEvents(
    store,
    ['attempt.judged', 'attempt.lost', 'step.failed', 'trouble.began', 'source.unavailable'],
    200,
  )
    .filter(
      (event) =>
        event.type !== 'attempt.judged' ||
        (event.verdict !== 'passed' && isForThisModel(getAttempt(store, event.attempt))),
    )
    .slice(-LATEST_PROBLEMS);
}

function sayEvent(store: Store, settings: AssistSettings, event: Event): string {
  if (event.type !== 'attempt.judged') {
    // A cause can quote a tracker's rows or a command's output.
    const shown = isAssistOn(store, settings, 'recall') ? event : { ...event, cause: 'not shared with you' };
    return clip(JSON.stringify(shown), 2000);
  }
  const { order, verdict, outcome } = getAttempt(store, event.attempt);
  const receipts = outcome?.receipts ?? [];
  const failure = `It ended as ${event.verdict}:\n${sayFailure(failureOf(verdict?.reasons ?? [], receipts))}`;
  if (order.for === 'job') return `${clip(`The job ${order.job}: ${order.run}`, 2000)}\n${failure}`;
  const { commission, title, terms } = order;
  // A command's title is its item's, and no model was given that item.
  const work = terms.brief === null ? `${commission}: ${terms.run ?? 'submitted work'}` : `“${title}”: ${terms.brief}`;
  return `${clip(`The commission ${work}`, 2000)}\n${failure}`;
}
