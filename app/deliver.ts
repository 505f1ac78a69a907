import { HeldLease } from '../orchestrator/runtime/lease.js';
import { Outbox } from '../reports/delivery/outbox.js';
import { pendingNotices } from '../store/notices.js';
import type { Session } from './session.js';

/** For a command that may have queued a notice and runs no shift. If there is a holder, sending is left to it. */
export async function deliverIfAlone({ store, workspace, config }: Session, signal: AbortSignal): Promise<void> {
  const tenure = pendingNotices(store).length > 0 && HeldLease.take(store, 'notices');
  if (tenure) await new Outbox(tenure.store, workspace.root).flush(config, signal).finally(() => tenure.release());
}
