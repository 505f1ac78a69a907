import { setTimeout as delay } from 'node:timers/promises';
import { ringDoorbell } from '../../core/doorbell.js';
import { isDead } from '../../core/process/identity.js';
import type { Progress } from '../../core/progress.js';
import type { Attempt } from '../../core/records/attempt.js';
import { SECOND } from '../../core/time/duration.js';
import { halt, liftHalt } from '../../decisions/work.js';
import { getAttempt } from '../../store/attempts.js';
import type { Session } from '../session.js';

const WAIT_AT_MOST = 15 * SECOND;

/**
 * Cancels all running work, and lets nothing more start. It writes to the store directly, so that it works even when
 * the lease holder is stuck. `unconfirmed` lists the attempts whose workers have not confirmed that they stopped.
 */
export async function stopAllWork(
  session: Session,
  progress: Progress,
): Promise<{ cancelled: Attempt[]; unconfirmed: string[] }> {
  const { store, workspace } = session.write();
  const cancelled = halt(store);
  ringDoorbell(workspace.doorbell);

  const isRunning = ({ id }: Attempt): boolean => {
    const { state, claim } = getAttempt(store, id);
    return state === 'started' && !(claim && isDead(claim.process));
  };
  const deadline = store.clock.uptime() + WAIT_AT_MOST;
  while (cancelled.some(isRunning) && store.clock.uptime() < deadline) {
    progress.doing('Waiting for the workers to stop');
    await delay(50);
  }
  return { cancelled, unconfirmed: cancelled.filter(isRunning).map(({ id }) => id) };
}

/** Returns false if Steward was not stopped. */
export function allowWorkAgain(session: Session): boolean {
  return liftHalt(session.amend().store);
}
