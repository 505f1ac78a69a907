import type { Config } from '../../core/config/schema.js';
import { type Attempt, diagnosisDedupeKey } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { type Event, eventsOf } from '../../core/records/event.js';
import { DEFAULT_PRIORITY } from '../../core/records/item.js';
import type { Assignment } from '../../core/records/order.js';
import { sayFailure } from '../../core/records/receipt.js';
import type { ReasonCode } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { iso } from '../../core/time/calendar.js';
import { getAttempt } from '../../store/attempts.js';
import { commissionFor, getCommission } from '../../store/commissions.js';
import { allEvents, eventsAfter, recentEvents } from '../../store/events.js';
import { haltedAt } from '../../store/halt.js';
import { getItem } from '../../store/items.js';
import { latestNightReport } from '../../store/reports.js';
import { lastRunOf } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';
import { placeWork } from '../budget/admission.js';
import { addCommission, termsFor } from '../dispatch/add-commission.js';
import { failureOf } from '../outcomes/retry.js';

export const DIAGNOSIS_CAP = 100_000;
const BRIEF =
  'Find out why the work described below failed. For a commission, its changes are in the checkout, uncommitted. A job ran in the workspace itself, of which you have only what is committed. If the cause teaches something that would keep it from happening again, end with one short paragraph that begins "Lesson:".';

/** The other reasons explain themselves. */
const NEEDS_DIAGNOSIS: readonly ReasonCode[] = ['check-failed', 'command-failed', 'gate-failed'];

/**
 * The failures since the last report that are still current and have no diagnosis, worst first. A job's failure is the
 * worst, because it will recur.
 */
function undiagnosed(store: Store): Attempt[] {
  const judged = eventsOf(eventsAfter(store, latestNightReport(store)?.throughEvent ?? 0), 'attempt.judged');
  const isStillFailing = ({ order }: Attempt): boolean =>
    order.for === 'job'
      ? lastRunOf(store, order.job)?.id === order.slot
      : getCommission(store, order.commission).state === 'failed' && !trialOfCell(store, order.commission);
  const rank = ({ order }: Attempt): number =>
    order.for === 'job' ? -1 : (getItem(store, order.item).priority ?? DEFAULT_PRIORITY);
  const latest = new Map(
    judged.filter(({ verdict }) => verdict === 'failed').map(({ attempt }) => [attempt.replace(/\.\d+$/, ''), attempt]),
  );
  return [...latest.values()]
    .map((id) => getAttempt(store, id))
    .filter((attempt) => isStillFailing(attempt) && !commissionFor(store, diagnosisDedupeKey(attempt)))
    .filter(
      ({ verdict }) =>
        verdict?.reasons.some(({ code }) => NEEDS_DIAGNOSIS.includes(code)) &&
        !verdict.reasons.some(({ code }) => code === 'model-mismatch'),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** Commissions a diagnosis of the night's worst failure, if there is a failure and a seat can do the work now. */
export function commissionDiagnosis(store: Store, config: Config): Commission | null {
  const terms = { ...termsFor(BRIEF, { kind: 'folder' }), kind: 'diagnosis', cap: DIAGNOSIS_CAP } as const;
  const isWanted = config.orchestrator.assist.includes('diagnose') && haltedAt(store) === null;
  if (!isWanted || placeWork(store, config, terms).kind === 'held') return null;
  const [worst] = undiagnosed(store);
  if (!worst) return null;
  const title = `Diagnose: ${clip(worst.order.title, 200)}`;
  return addCommission(
    store,
    { title, origin: 'diagnosis', dedupeKey: diagnosisDedupeKey(worst), from: worst.id },
    terms,
  );
}

/** What a diagnosis is shown, and so may cite: the failure that it is about, or else the latest problems. */
export function diagnosisEvidence(
  store: Store,
  { origin, carryOver }: Commission,
): Pick<Assignment, 'material' | 'events'> {
  const events: Event[] =
    origin === 'diagnosis'
      ? allEvents(store, 'attempt.judged').filter(({ attempt }) => attempt === carryOver.from)
      : recentEvents(
          store,
          ['attempt.judged', 'attempt.lost', 'step.failed', 'trouble.began', 'source.unavailable'],
          200,
        )
          .filter((event) => event.type !== 'attempt.judged' || event.verdict !== 'passed')
          .slice(-5);
  return {
    material: events.map((event) => ({
      source: `event ${event.id}`,
      text: `[event ${event.id}] ${iso(event.at)}\n${sayEvent(store, event)}`,
    })),
    events: events.map(({ id }) => id),
  };
}

function sayEvent(store: Store, event: Event): string {
  if (event.type !== 'attempt.judged') return clip(JSON.stringify(event), 2000);
  const { order, verdict, outcome } = getAttempt(store, event.attempt);
  const work =
    order.for === 'job'
      ? `The job ${order.job}: ${order.run}`
      : `The commission “${order.title}”: ${order.terms.run ?? order.terms.brief}`;
  return `${clip(work, 2000)}\nIt ended as ${event.verdict}:\n${sayFailure(failureOf(verdict?.reasons ?? [], outcome?.receipts ?? []))}`;
}
