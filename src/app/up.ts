import { isDeepStrictEqual } from 'node:util';
import { SECOND } from '../core/duration.js';
import { codeOf } from '../core/errors.js';
import type { Progress } from '../core/progress.js';
import type { Tenure } from '../orchestrator/lease.js';
import { attemptsInFlight } from '../store/attempts.js';
import { record } from '../store/events.js';
import { wakeFaultySeats } from '../store/rests.js';
import { ConfigWatch } from './config-watch.js';
import { Desk } from './desk.js';
import { Logbook } from './logbook.js';
import { Rota } from './rota.js';
import type { Session } from './session.js';
import { Shift } from './shift.js';
import { standBy } from './standby.js';

/** A job that is cut off is not run again, so one that is nearly done is given this long at shutdown. */
const JOBS_FINISH_WITHIN = 10 * SECOND;

export type Role = 'holder' | 'standby';

/** Holds the lease whenever it can and stands by whenever it cannot, until `signal` aborts. */
export async function up(
  session: Session,
  progress: Progress,
  signal: AbortSignal,
  ready: (role: Role) => void,
): Promise<void> {
  const configs = new ConfigWatch(session);
  while (!signal.aborted) {
    let said = '';
    const tenure = await standBy(session, signal, (why) => {
      if (why !== said) progress.done(`Standing by: ${why}.`);
      said = why;
      configs.look();
      ready('standby');
    });
    if (!tenure) return;

    const { store, generation } = tenure;
    const logbook = new Logbook(session.workspace.logs, tenure);
    try {
      record(store, { type: 'up.started', generation });
      wakeFaultySeats(store);
      progress.done(`Holding the lease, as generation ${generation}.`);
      while (!signal.aborted) {
        configs.look();
        await workShift(await Shift.open(session, tenure, progress, configs), tenure, logbook, progress, signal, ready);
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
  shift: Shift,
  { store }: Tenure,
  logbook: Logbook,
  progress: Progress,
  signal: AbortSignal,
  ready: (role: Role) => void,
): Promise<void> {
  const desk = new Desk(shift, progress);
  const rota = new Rota(desk, progress);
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
    const hasJobs = (): boolean =>
      attemptsInFlight(store).some(({ order, generation }) => order.for === 'job' && generation !== null);
    if (signal.aborted) await shift.until(() => !hasJobs() || store.clock.uptime() >= deadline);
  } finally {
    signal.removeEventListener('abort', wake);
    await shift.close();
    await desk.settled();
  }
}
