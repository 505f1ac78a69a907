import type { Progress } from '../../core/progress.js';
import { ping } from '../../reports/delivery/heartbeat.js';
import { setTrouble } from '../../store/troubles.js';
import type { Orchestrator } from './orchestrator.js';
import { sayUndelivered } from './send-notices.js';

/** Pings the outside monitor, if there is one, and records how that went. Returns why it failed. */
export async function sendHeartbeat(orchestrator: Orchestrator): Promise<string | null> {
  const { config, store } = orchestrator;
  store.throwIfLost();
  const fault = config.heartbeat ? await ping(config.heartbeat, orchestrator.signal) : null;
  if (!orchestrator.signal.aborted) setTrouble(store, 'heartbeat', fault);
  return fault;
}

/** At the end of a night or a tick: sends the notices and the heartbeat. Returns what was not delivered. */
export async function flushNotices(orchestrator: Orchestrator, progress: Progress): Promise<string[]> {
  progress.doing('Sending notices');
  const [pending, heartbeatFault] = await Promise.all([
    orchestrator.outbox.flush(orchestrator.config, orchestrator.signal),
    sendHeartbeat(orchestrator),
  ]);
  return [
    ...sayUndelivered(pending),
    ...(heartbeatFault ? [`The heartbeat did not get through: ${heartbeatFault}.`] : []),
  ];
}
