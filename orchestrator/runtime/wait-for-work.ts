import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { type CommissionAttempt, isForCommission, PUT_OFF } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { isAside } from '../../core/records/commission.js';
import type { Slot } from '../../core/records/slot.js';
import { clip } from '../../core/text/text.js';
import { count, numeral } from '../../core/text/words.js';
import { sayDuration } from '../../core/time/duration.js';
import { recallAttempt } from '../../decisions/work.js';
import { TIMING } from '../../jobs/queue/protocol.js';
import { attemptsIn, attemptsInFlight, attemptsOf } from '../../store/attempts.js';
import { commissionFor, getCommission } from '../../store/commissions.js';
import { lastEvent } from '../../store/events.js';
import { haltedAt } from '../../store/halt.js';
import { isHandingOff } from '../../store/handoffs.js';
import { configuredJob } from '../../store/jobs.js';
import { mergesInHand } from '../../store/merges.js';
import { openSlots } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import { readyCommissions, seatWaits } from '../dispatch/commissions.js';
import { holdForAuthor } from '../dispatch/hold.js';
import { type DispatchScope, isWithin, START_NOTHING } from '../dispatch/scope.js';
import type { Orchestrator } from './orchestrator.js';

/** Work that waits this long, with nothing running, is not going to be taken. The morning must still come. */
const GIVE_UP_AFTER = TIMING.patienceMs;
const MOST_FAILED_PASSES = 3;

/** Makes passes while `left` counts any work. It gives up if that work is plainly not going to be done. */
export function workWhile(
  shift: Orchestrator,
  remit: () => DispatchScope,
  left: () => number,
  progress: Progress,
): Promise<void> {
  const { store } = shift.tenure;
  let moved = { at: store.clock.uptime(), event: 0, failedPasses: 0 };
  return shift.until(() => {
    const waiting = left();
    if (waiting === 0) return true;
    if (shift.diskFull) throw shift.diskFull;
    const running = attemptsIn(store, 'started');
    const event = lastEvent(store, 'attempt.started')?.id ?? 0;
    if (running.length > 0 || shift.proving || shift.isOccupied || event !== moved.event)
      moved = { at: store.clock.uptime(), event, failedPasses: 0 };
    if (shift.fault && ++moved.failedPasses >= MOST_FAILED_PASSES) throw new StewardError('unavailable', shift.fault);
    if (store.clock.uptime() - moved.at >= GIVE_UP_AFTER) {
      const hint = shift.session.config.concurrency === 0 ? '. With "concurrency: 0", only a "steward worker" can' : '';
      throw new StewardError('unavailable', `no worker took the work for ${sayDuration(GIVE_UP_AFTER)}${hint}`);
    }
    const toCome = waiting > running.length ? `, with ${count(waiting - running.length, 'more', 'more')} to come` : '';
    const titles = running.map(({ order }) => clip(order.title, 40)).join('; ');
    progress.doing(shift.proving ? 'Proving a seat’s model' : `Working${toCome}${titles && `: ${titles}`}`);
    return false;
  }, remit);
}

export function workOnMerges(shift: Orchestrator, progress: Progress): Promise<void> {
  return workWhile(
    shift,
    () => START_NOTHING,
    () => mergesInHand(shift.tenure.store).length,
    progress,
  );
}

function inFlight(store: Store, wanted: (commission: Commission) => boolean): CommissionAttempt[] {
  const all = attemptsInFlight(store).filter(isForCommission);
  return all.filter(({ order }) => wanted(getCommission(store, order.commission)));
}

const needsTheNight = (commission: Commission): boolean => !isWithin('urgent', commission);

/** Runs commissions until none is left that could start, or `isOver`. Then what is still running is put off. */
export async function workOnCommissions(
  shift: Orchestrator,
  remit: DispatchScope,
  progress: Progress,
  isOver = () => false,
): Promise<void> {
  const { store } = shift.tenure;
  const left = (): number =>
    inFlight(store, (commission) => isWithin(remit.commissions, commission)).length +
    readyCommissions(store, shift.session.config, remit.commissions).length;
  await workWhile(
    shift,
    () => (isOver() ? START_NOTHING : remit),
    () => (isOver() ? 0 : left() + Number(isHandingOff(store) || shift.isOccupied)),
    progress,
  );
  if (!isOver()) return;

  const cutOff = store.write(() => {
    const unfinished = inFlight(store, needsTheNight);
    for (const attempt of unfinished) if (attempt.state !== 'finished') putOff(store, attempt);
    return unfinished.map(({ id }) => id);
  });
  await workWhile(
    shift,
    () => START_NOTHING,
    () => inFlight(store, needsTheNight).filter(({ id }) => cutOff.includes(id)).length + Number(isHandingOff(store)),
    progress,
  );
}

/** A model goes on the next night. A command that is longer than the night would begin again every night, and never end. */
function putOff(store: Store, attempt: CommissionAttempt): void {
  const { commission: id, title } = attempt.order;
  recallAttempt(store, attempt, PUT_OFF);
  const times = attemptsOf(store, id).filter(({ recalled, claim }) => claim && recalled === PUT_OFF).length;
  if (times < 2 || !attempt.claim || (attempt.order.assignment && !isAside(getCommission(store, id)))) return;
  holdForAuthor(store, [getCommission(store, id)], {
    subject: `too-long/${id}`,
    question: `Give up on “${clip(title, 100)}”?`,
    why: `The end of the night has cut it off ${numeral(times)} times. "steward night" with no --until would let it finish.`,
  });
}

/** Sees these slots to their end. By default they are the ones that are open now, less those that others wrap. */
export function workOnSlots(
  shift: Orchestrator,
  progress: Progress,
  only?: string,
  isOver = () => false,
): Promise<void> {
  const { store } = shift.tenure;
  const wanted = only ? [only] : openSlots(store).flatMap(({ id, origin }) => (origin === 'wrapped' ? [] : id));
  const open = (): Slot[] => openSlots(store).filter(({ id }) => wanted.includes(id));
  const hasBrief = ({ job }: Slot): boolean => configuredJob(shift.session.config, job)?.brief !== undefined;
  // A job whose commission waits for a seat or for the author is not waited for, and neither is its next slot.
  const stuckJobs = (): string[] =>
    openSlots(store).flatMap(({ id, job }) => {
      const commission = commissionFor(store, id);
      const isHeld =
        commission?.state === 'queued' &&
        (haltedAt(store) !== null || seatWaits(store, shift.session.config)(commission));
      return isHeld || commission?.state === 'waiting' ? job : [];
    });
  return workWhile(
    shift,
    () => ({ schedules: only ? 'none' : 'finish', commissions: open().some(hasBrief) ? 'urgent' : 'none' }),
    () => (isOver() ? 0 : open().filter(({ job }) => !stuckJobs().includes(job)).length),
    progress,
  );
}

/** Sees one submission to its verdict, and starts nothing that is not one. */
export function workOnSubmissions(shift: Orchestrator, id: string, progress: Progress): Promise<void> {
  const { store } = shift.tenure;
  const isOpen = (): boolean =>
    haltedAt(store) === null && ['queued', 'running'].includes(getCommission(store, id).state);
  return workWhile(
    shift,
    () => ({ schedules: 'none', commissions: 'submitted' }),
    () => Number(isOpen()),
    progress,
  );
}
