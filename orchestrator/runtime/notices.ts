import type { Progress } from '../../core/progress.js';
import type { Notice } from '../../core/records/notice.js';
import { ping } from '../../reports/delivery/heartbeat.js';
import { setTrouble } from '../../store/troubles.js';
import type { Orchestrator } from './orchestrator.js';

/** Pings the outside monitor, if there is one, and records how that went. Returns why it failed. */
export async function sendHeartbeat(shift: Orchestrator): Promise<string | null> {
  const { config, store } = shift.session;
  const fault = config.heartbeat ? await ping(config.heartbeat, shift.signal) : null;
  if (!shift.signal.aborted) setTrouble(store, 'heartbeat', fault);
  return fault;
}

/** At the end of a night or a tick: sends the notices and the heartbeat. Returns what did not get through. */
export async function partingWords(shift: Orchestrator, progress: Progress): Promise<string[]> {
  progress.doing('Sending notices');
  const [pending, unheard] = await Promise.all([
    shift.outbox.flush(shift.session.config, shift.signal),
    sendHeartbeat(shift),
  ]);
  return [...sayUndelivered(pending), ...(unheard ? [`The heartbeat did not get through: ${unheard}.`] : [])];
}

export function sayUndelivered(pending: readonly Notice[]): string[] {
  const faults = pending.flatMap(({ channel, fault }) =>
    fault ? `A notice to ${channel} is still pending: ${fault}.` : [],
  );
  return [...new Set(faults)];
}
