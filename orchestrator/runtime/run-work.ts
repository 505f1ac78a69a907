import { makesCommissions } from '../../core/config/jobs.js';
import type { Progress } from '../../core/progress.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { isForCommission, NIGHT_ENDED } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { isDiagnosisOrTrial } from '../../core/records/commission.js';
import type { Slot } from '../../core/records/slot.js';
import { clip } from '../../core/text/text.js';
import { numberInWords } from '../../core/text/words.js';
import { requestAttemptStop } from '../../decisions/work.js';
import { attemptsInFlight, attemptsOf } from '../../store/attempts.js';
import { commissionFor, getCommission } from '../../store/commissions.js';
import { haltedAt } from '../../store/halt.js';
import { isHandingOff } from '../../store/handoffs.js';
import { configuredJob } from '../../store/jobs.js';
import { openSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { readyCommissions, seatWaitLookup } from '../dispatch/commissions.js';
import { holdForAuthor } from '../dispatch/hold.js';
import type { DispatchScope } from '../dispatch/scope.js';
import { isWithin, START_NOTHING } from '../dispatch/scope.js';
import type { Orchestrator } from './orchestrator.js';
import { waitForWork, waitWhile } from './wait.js';

function inFlight(store: Store, wanted: (commission: Commission) => boolean): CommissionAttempt[] {
  const all = attemptsInFlight(store).filter(isForCommission);
  return all.filter(({ order }) => wanted(getCommission(store, order.commission)));
}

const isNightOnly = (commission: Commission): boolean => !isWithin('urgent', commission);

/** Runs commissions until no more can start, or until `isOver`. In that case, the work still running is postponed. */
export async function runCommissions(
  orchestrator: Orchestrator,
  scope: DispatchScope,
  progress: Progress,
  isOver = () => false,
): Promise<void> {
  const { store } = orchestrator;
  const workLeft = (): number => {
    const running = inFlight(store, (commission) => isWithin(scope.commissions, commission));
    const ready = readyCommissions(store, orchestrator.config, scope.commissions);
    const isOtherwiseBusy = isHandingOff(store) || orchestrator.hasBackgroundTask;
    return running.length + ready.length + (isOtherwiseBusy ? 1 : 0);
  };
  await waitForWork(
    orchestrator,
    () => (isOver() ? START_NOTHING : scope),
    () => (isOver() ? 0 : workLeft()),
    progress,
  );
  if (!isOver()) return;

  const cutOff = store.write(() => {
    const unfinished = inFlight(store, isNightOnly);
    for (const attempt of unfinished) if (attempt.state !== 'finished') postpone(store, attempt);
    return unfinished.map(({ id }) => id);
  });
  const isStopping = (): boolean => inFlight(store, isNightOnly).some(({ id }) => cutOff.includes(id));
  await waitWhile(orchestrator, () => isStopping() || isHandingOff(store), progress);
}

/**
 * A model continues the next night. A command that takes longer than the night would restart every night and never end,
 * so the author is asked about it.
 */
function postpone(store: Store, attempt: CommissionAttempt): void {
  const { commission: id, title } = attempt.order;
  requestAttemptStop(store, attempt, NIGHT_ENDED);
  const times = attemptsOf(store, id).filter(({ recalled, claim }) => claim && recalled === NIGHT_ENDED).length;
  if (times < 2 || !attempt.claim) return;
  const canContinue = attempt.order.assignment && !isDiagnosisOrTrial(getCommission(store, id));
  if (canContinue) return;
  holdForAuthor(store, [getCommission(store, id)], {
    subject: `too-long/${id}`,
    question: `Give up on “${clip(title, 100)}”?`,
    why: `The end of the night has cut it off ${numberInWords(times)} times. "steward night" with no --until would let it finish.`,
  });
}

/** Runs the slots that are open now, or `only` that one, to their end. Wrapped jobs are left to whoever runs them. */
export function runSlots(
  orchestrator: Orchestrator,
  progress: Progress,
  only?: string,
  isOver = () => false,
): Promise<void> {
  const { store } = orchestrator;
  const wanted = only ? [only] : openSlots(store).flatMap(({ id, origin }) => (origin === 'wrapped' ? [] : id));
  const open = (): Slot[] => openSlots(store).filter(({ id }) => wanted.includes(id));
  const isCommissioned = ({ job }: Slot): boolean => makesCommissions(configuredJob(orchestrator.config, job));
  // A job whose commission waits for a seat or for the author is not waited for, and neither is its next slot.
  const stuckJobs = (): string[] =>
    openSlots(store).flatMap(({ id, job }) => {
      const commission = commissionFor(store, id);
      const isHeld =
        commission?.state === 'queued' &&
        (haltedAt(store) !== null || seatWaitLookup(store, orchestrator.config)(commission));
      return isHeld || commission?.state === 'waiting' ? job : [];
    });
  return waitForWork(
    orchestrator,
    () => ({ schedules: only ? 'none' : 'finish', commissions: open().some(isCommissioned) ? 'urgent' : 'none' }),
    () => (isOver() ? 0 : open().filter(({ job }) => !stuckJobs().includes(job)).length),
    progress,
  );
}

/** Waits for one submission's verdict, and starts only submitted work. */
export function judgeSubmission(orchestrator: Orchestrator, id: string, progress: Progress): Promise<void> {
  const { store } = orchestrator;
  const isOpen = (): boolean =>
    haltedAt(store) === null && ['queued', 'running'].includes(getCommission(store, id).state);
  return waitForWork(
    orchestrator,
    () => ({ schedules: 'none', commissions: 'submitted' }),
    () => (isOpen() ? 1 : 0),
    progress,
  );
}
