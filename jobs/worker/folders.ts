import { join } from 'node:path';
import { fullPath } from '../../core/paths.js';
import type { JobOrder } from '../../core/records/order.js';
import { guardingState } from '../../core/state/job-guard.js';
import { STATE_FOLDER, type Workspace } from '../../core/workspace.js';

export interface WorkerFolders {
  /** The workspace, or this machine's clone of it. Checkouts are made from it, and jobs run in it. */
  source: string;
  /** Steward's state folder, which no command may see. */
  state: string;
  /** The worker's folder for undelivered outcomes, the set-up cache, and work that could not be saved. */
  home: string;
  /** Where temporary folders are listed, so that those of a dead process can be removed. */
  scratchList: string;
}

/** The folders of the worker that runs beside the lease holder. */
export function localFolders({ root, state, worker, scratch }: Workspace): WorkerFolders {
  return { source: root, state, home: worker, scratchList: scratch };
}

/** Runs a job so that its `writes` cannot reach the state folder, or put another in its place. */
export function withStateGuarded(
  order: JobOrder,
  { source, state }: WorkerFolders,
  run: () => Promise<void>,
): Promise<void> {
  const writes = order.writes.map((path) => fullPath(source, path));
  return guardingState({ root: source, state, stateLink: join(source, STATE_FOLDER) }, order.attempt, writes, run);
}
