import { existsSync } from 'node:fs';
import type { Progress } from '../../core/progress.js';
import type { DaemonOptions } from '../../orchestrator/runtime/daemon.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';

/** Makes the store, for a process that stays running. */
export function prepareToServe(session: Session): void {
  // An edit that a running Steward has already reported does not keep it from starting again.
  if (session.configError && !existsSync(session.workspace.lastGood)) throw session.configError;
  session.write();
}

/** Runs nights, jobs and notices until `signal` aborts. */
export async function runDaemon(
  session: Session,
  progress: Progress,
  signal: AbortSignal,
  options: DaemonOptions,
): Promise<void> {
  // `serve` needs only the function above.
  const { Daemon } = await import('../../orchestrator/runtime/daemon.js');
  await new Daemon(session.write(), servicesFor(session), progress, signal, options).run();
}
