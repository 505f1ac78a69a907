import { existsSync } from 'node:fs';
import { lastGoodConfigText, parseConfig } from '../../core/config/load.js';
import type { Progress } from '../../core/progress.js';
import { OWN_TIMERS } from '../../core/time/shared-timers.js';
import type { DaemonOptions } from '../../orchestrator/runtime/daemon.js';
import { keepStateSettled } from '../../store/folder/settle-state.js';
import { afterEachBusySpell, collectGarbage, compileLess, emptyPageCache } from '../operations/free-memory.js';
import { servicesFor } from '../services.js';
import type { Session } from '../session.js';

/** Creates the store, for a long-running process. */
export function prepareToServe(session: Session): void {
  // A broken steward.yaml does not prevent a restart if an earlier `up` saved a good copy.
  if (session.configError && !existsSync(session.workspace.lastGoodConfig)) throw session.configError;
  // This throws if config.yaml is broken too, since the shared budgets are then unknown.
  if (session.configError) parseConfig(lastGoodConfigText(session.workspace), session.workspace);
  session.write();
}

/** Runs nights, jobs and notices until `signal` aborts. */
export async function runDaemon(
  session: Session,
  progress: Progress,
  signal: AbortSignal,
  options: DaemonOptions,
): Promise<void> {
  // Loaded lazily, because `serve` imports this file only for `prepareToServe`.
  const { Daemon } = await import('../../orchestrator/runtime/daemon.js');
  const opened = session.write();
  const stopSettling = keepStateSettled(session.workspace, (text) => progress.done(text));
  compileLess();
  const stopFreeing = afterEachBusySpell(OWN_TIMERS, () => {
    emptyPageCache(opened.store);
    return collectGarbage();
  });
  try {
    await new Daemon(opened, servicesFor(session), progress, signal, options).run();
  } finally {
    stopFreeing();
    stopSettling();
  }
}
