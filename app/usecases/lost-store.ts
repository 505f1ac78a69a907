import { setTimeout as delay } from 'node:timers/promises';
import type { Progress } from '../../core/progress.js';
import { SECOND } from '../../core/time/duration.js';
import { whyStoreIsLost } from '../../store/folder/lost.js';
import type { Session } from '../session.js';

const loadStoreLost = () => import('../../orchestrator/runtime/store-lost.js');

/** For a command that runs unattended, and so has nobody to read that it will not start. */
export async function notifyIfStoreLost(session: Session, progress: Progress, signal: AbortSignal): Promise<void> {
  const cause = whyStoreIsLost(session.workspace);
  const { forgetLoss, tellStoreLost, TRIES_BEFORE_EXIT } = await loadStoreLost();
  if (cause === null) forgetLoss(session.workspace);
  else await tellStoreLost(session, cause, TRIES_BEFORE_EXIT, progress, signal);
}

/** For a server that makes no passes: saves the store and tells the author if it is lost before `signal` aborts. */
export async function watchStore(session: Session, progress: Progress, signal: AbortSignal): Promise<void> {
  const { store } = session.write();
  while (!signal.aborted && !store.isLost) await delay(2 * SECOND, null, { signal }).catch(() => {});
  if (!store.isLost) return;
  const { rescueStore, tellStoreLost } = await loadStoreLost();
  const { message } = rescueStore(store);
  progress.done(message);
  await tellStoreLost(session, message, Number.POSITIVE_INFINITY, progress, signal);
}
