import { isDeepStrictEqual } from 'node:util';
import type { Session } from '../../app/session.js';
import { codeOf } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { SECOND } from '../../core/time/duration.js';
import { attemptsInFlight } from '../../store/attempts.js';
import { record } from '../../store/events.js';
import { wakeFaultySeats } from '../../store/rests.js';
import type { Store } from '../../store/store.js';
import { ConfigWatch } from './config-watch.js';
import { DaemonHealth } from './daemon-health.js';
import { DaemonLog } from './daemon-log.js';
import type { HeldLease } from './lease.js';
import { NightScheduler } from './night-scheduler.js';
import { Orchestrator } from './orchestrator.js';
import { RequestHandler } from './request-handler.js';
import { standBy } from './standby.js';
import { UpdateWatch } from './update-watch.js';

/** A job that is cut off is not run again, so one that is nearly done is given this long at shutdown. */
const JOBS_FINISH_WITHIN = 10 * SECOND;

export type Role = 'holder' | 'standby';

/**
 * Holds the lease whenever it can and stands by whenever it cannot, until `stop` aborts. With `exitOnUpdate`, it also
 * ends once Steward has been updated, for a supervisor to start the new version.
 */
export async function up(
  session: Session,
  progress: Progress,
  stop: AbortSignal,
  ready: (role: Role) => void,
  exitOnUpdate = false,
): Promise<void> {
  const [program, ailments, leaving] = [new UpdateWatch(), new DaemonHealth(), new AbortController()];
  const signal = AbortSignal.any([stop, leaving.signal]);
  const heedUpdate = (mayLeave: () => boolean): void => {
    if (!exitOnUpdate) ailments.needsRestart = program.isUpdated;
    else if (!signal.aborted && program.isUpdated && mayLeave()) {
      progress.done('Steward has been updated. This version is making way for the new one.');
      leaving.abort();
    }
  };
  const configs = new ConfigWatch(session);
  while (!signal.aborted) {
    let said = '';
    const tenure = await standBy(session, signal, (why) => {
      if (why !== said) progress.done(`Standing by: ${why}.`);
      said = why;
      configs.look();
      ready('standby');
      heedUpdate(() => true);
    });
    if (!tenure) return;

    const { store, generation } = tenure;
    const logbook = new DaemonLog(session.workspace.logs, tenure);
    try {
      record(store, { type: 'up.started', generation });
      wakeFaultySeats(store);
      progress.done(`Holding the lease, as generation ${generation}.`);
      while (!signal.aborted) {
        configs.look();
        const shift = await Orchestrator.open(session, tenure, progress, configs, ailments);
        // Commissions and the night are taken up again by the new version. A job or a merge is let finish.
        shift.duties.push(() => heedUpdate(() => !hasJobs(store) && !shift.isOccupied));
        await workShift(shift, tenure, logbook, progress, signal, ready);
      }
    } catch (error) {
      if (codeOf(error) !== 'lease-lost') throw error;
      progress.done(`Generation ${tenure.generation} has lost the lease to another Steward.`);
    } finally {
      tenure.release();
      await logbook.close();
    }
  }
}

/** One shift of `up`. It lasts until shutdown, or until a setting that the queue was opened with has changed and all is quiet. */
async function workShift(
  shift: Orchestrator,
  { store }: HeldLease,
  logbook: DaemonLog,
  progress: Progress,
  signal: AbortSignal,
  ready: (role: Role) => void,
): Promise<void> {
  const desk = new RequestHandler(shift, progress);
  const rota = new NightScheduler(desk, progress);
  const queueSettings = (): unknown[] => [shift.session.config.redis, shift.session.config.concurrency];
  const opened = queueSettings();
  const wake = (): void => shift.wake();
  signal.addEventListener('abort', wake);
  try {
    await shift.until(
      () => {
        ready('holder');
        logbook.catchUp();
        if (logbook.fault(shift.fault)) progress.done(`A pass failed, and is being tried again: ${shift.fault}`);
        return signal.aborted || (desk.clear && shift.idle && !isDeepStrictEqual(opened, queueSettings()));
      },
      () => rota.remit(),
    );
    shift.windingDown = true;
    desk.open = false;
    const deadline = store.clock.uptime() + JOBS_FINISH_WITHIN;
    if (signal.aborted) await shift.until(() => !hasJobs(store) || store.clock.uptime() >= deadline);
  } finally {
    signal.removeEventListener('abort', wake);
    await shift.close();
    await desk.settled();
  }
}

function hasJobs(store: Store): boolean {
  return attemptsInFlight(store).some(({ order, generation }) => order.for === 'job' && generation !== null);
}
