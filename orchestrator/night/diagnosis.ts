import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/schema.js';
import { type Attempt, diagnosisDedupeKey } from '../../core/records/attempt.js';
import { type Commission, isChore, type Terms } from '../../core/records/commission.js';
import { eventsOf } from '../../core/records/event.js';
import { DEFAULT_PRIORITY } from '../../core/records/item.js';
import type { ReasonCode } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { isAssistOn } from '../../decisions/assists.js';
import { RUNS_JUDGED } from '../../detectors/job-scores.js';
import { attemptsOf, getAttempt } from '../../store/attempts.js';
import { commissionFor, getCommission } from '../../store/commissions.js';
import { eventsAfter } from '../../store/events.js';
import { haltedAt } from '../../store/halt.js';
import { getItem } from '../../store/items.js';
import { latestNightReport } from '../../store/reports.js';
import { getSlot, lastRunOf, lastRunsOf } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { trialOfCell } from '../../store/trials.js';
import { placeWork, whyNoSeat } from '../budget/admission.js';
import { addCommission, termsFor } from '../dispatch/add-commission.js';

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
    .filter(
      (attempt) =>
        isStillFailing(attempt) && !commissionFor(store, diagnosisDedupeKey(attempt)) && !failsAsBefore(store, attempt),
    )
    .filter(
      ({ verdict }) =>
        verdict?.reasons.some(({ code }) => NEEDS_DIAGNOSIS.includes(code)) &&
        !verdict.reasons.some(({ code }) => code === 'model-mismatch'),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** Whether a chore's run failed for the same reasons as a recent run that was diagnosed. */
function failsAsBefore(store: Store, { order, verdict }: Attempt): boolean {
  const commission = order.for === 'commission' ? getCommission(store, order.commission) : null;
  if (!commission?.dedupeKey || !isChore(commission)) return false;
  const earlier = lastRunsOf(store, getSlot(store, commission.dedupeKey).job, RUNS_JUDGED);
  return earlier.some(({ id }) => {
    const attempt = attemptsOf(store, commissionFor(store, id)?.id ?? '').at(-1);
    const isDiagnosed = attempt !== undefined && commissionFor(store, diagnosisDedupeKey(attempt)) !== null;
    return isDiagnosed && isDeepStrictEqual(attempt.verdict?.reasons, verdict?.reasons);
  });
}

/** Work that the author kept to one seat or model is diagnosed there too, so that no other provider gets it. */
function termsForDiagnosis({ order }: Attempt): Terms {
  const { seat, model, base } = order.for === 'job' ? { seat: null, model: null, base: undefined } : order.terms;
  return { ...termsFor(BRIEF, { kind: 'folder' }), kind: 'diagnosis', cap: DIAGNOSIS_CAP, seat, model, base };
}

/** The model reads this title. A command's own title is its item's, and no model was given that item. */
function titleFor({ order }: Attempt): string {
  const isCommand = order.for === 'commission' && order.terms.brief === null;
  return `Diagnose: ${isCommand ? order.commission : clip(order.title, 200)}`;
}

/** Commissions a diagnosis of the night's worst failure that a seat can work on now. */
export function commissionDiagnosis(store: Store, config: Config): Commission | null {
  if (!isAssistOn(store, config, 'diagnose') || haltedAt(store) !== null) return null;
  const worst = undiagnosed(store).find((failed) => {
    const terms = termsForDiagnosis(failed);
    return whyNoSeat(config, terms) === null && placeWork(store, config, terms).kind !== 'held';
  });
  if (!worst) return null;
  return addCommission(
    store,
    { title: titleFor(worst), origin: 'diagnosis', dedupeKey: diagnosisDedupeKey(worst), from: worst.id },
    termsForDiagnosis(worst),
  );
}
