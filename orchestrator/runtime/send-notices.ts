import type { Config } from '../../core/config/schema.js';
import type { Notice } from '../../core/records/notice.js';
import { Outbox } from '../../reports/delivery/outbox.js';
import { pendingNotices } from '../../store/notices.js';
import type { Store } from '../../store/store.js';
import { HeldLease } from './lease.js';

/** For a command that may have queued a notice and runs no orchestrator. If there is a holder, sending is left to it. */
export async function sendNoticesIfNoHolder(store: Store, config: Config, signal: AbortSignal): Promise<void> {
  const lease = pendingNotices(store).length > 0 && HeldLease.take(store, 'notices');
  if (lease) await new Outbox(lease.store, store.workspace.root).flush(config, signal).finally(() => lease.release());
}

export function sayUndelivered(pending: readonly Notice[]): string[] {
  const faults = pending.flatMap(({ channel, fault }) =>
    fault ? `A notice to ${channel} is still pending: ${fault}.` : [],
  );
  return [...new Set(faults)];
}
