import { sayDuration } from '../core/duration.js';
import { StewardError } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import { type CommissionAttempt, isForCommission } from '../core/records/attempt.js';
import { clip } from '../core/text.js';
import { count } from '../core/words.js';
import { recallAttempt } from '../decisions/work.js';
import { TIMING } from '../jobs/queue/protocol.js';
import { readyCommissions } from '../orchestrator/dispatch.js';
import { NO_REMIT, type Remit } from '../orchestrator/remit.js';
import { attemptsIn, attemptsInFlight } from '../store/attempts.js';
import { getCommission } from '../store/commissions.js';
import { lastEvent } from '../store/events.js';
import { openSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import type { Shift } from './shift.js';

/** Work that waits this long, with nothing running, is not going to be taken. The morning must still come. */
const GIVE_UP_AFTER = TIMING.patienceMs;
const MOST_FAILED_PASSES = 3;

/** Makes passes while `left` counts any work. It gives up if that work is plainly not going to be done. */
function workWhile(shift: Shift, remit: () => Remit, left: () => number, progress: Progress): Promise<void> {
  const { store } = shift.tenure;
  let moved = { at: store.clock.uptime(), event: 0, failedPasses: 0 };
  return shift.until(() => {
    const waiting = left();
    if (waiting === 0) return true;
    if (shift.diskFull) throw shift.diskFull;
    const running = attemptsIn(store, 'started');
    const event = lastEvent(store, 'attempt.started')?.id ?? 0;
    if (running.length > 0 || event !== moved.event) moved = { at: store.clock.uptime(), event, failedPasses: 0 };
    if (shift.fault && ++moved.failedPasses >= MOST_FAILED_PASSES) throw new StewardError('unavailable', shift.fault);
    if (store.clock.uptime() - moved.at >= GIVE_UP_AFTER) {
      const hint = shift.session.config.concurrency === 0 ? '. With "concurrency: 0", only a "steward worker" can' : '';
      throw new StewardError('unavailable', `no worker took the work for ${sayDuration(GIVE_UP_AFTER)}${hint}`);
    }
    const toCome = waiting > running.length ? `, with ${count(waiting - running.length, 'more', 'more')} to come` : '';
    const titles = running.map(({ order }) => clip(order.title, 40)).join('; ');
    progress.doing(`Working${toCome}${titles && `: ${titles}`}`);
    return false;
  }, remit);
}

function inFlight(store: Store, urgent: boolean | null): CommissionAttempt[] {
  const all = attemptsInFlight(store).filter(isForCommission);
  return all.filter(({ order }) => urgent === null || getCommission(store, order.commission).urgent === urgent);
}

/** Runs commissions until none is left that could start, or `isOver`. Then what is still running is put off. */
export async function workOnCommissions(
  shift: Shift,
  remit: Remit,
  progress: Progress,
  isOver = () => false,
): Promise<void> {
  const { store } = shift.tenure;
  const left = (): number =>
    inFlight(store, remit.commissions === 'all' ? null : true).length +
    readyCommissions(store, remit.commissions).length;
  await workWhile(
    shift,
    () => (isOver() ? NO_REMIT : remit),
    () => (isOver() ? 0 : left()),
    progress,
  );
  if (!isOver()) return;

  const cutOff = store.write(() => {
    const unfinished = inFlight(store, false);
    for (const attempt of unfinished)
      if (attempt.state !== 'finished') recallAttempt(store, attempt, 'the night’s time was up');
    return unfinished.map(({ id }) => id);
  });
  await workWhile(
    shift,
    () => NO_REMIT,
    () => inFlight(store, false).filter(({ id }) => cutOff.includes(id)).length,
    progress,
  );
}

/** Sees these slots to their end. By default they are the ones that are open now, less those that others wrap. */
export function workOnSlots(shift: Shift, progress: Progress, only?: string, isOver = () => false): Promise<void> {
  const { store } = shift.tenure;
  const wanted = only ? [only] : openSlots(store).flatMap(({ id, origin }) => (origin === 'wrapped' ? [] : id));
  const remit: Remit = only ? NO_REMIT : { schedules: 'finish', commissions: 'none' };
  return workWhile(
    shift,
    () => remit,
    () => (isOver() ? 0 : openSlots(store).filter(({ id }) => wanted.includes(id)).length),
    progress,
  );
}
