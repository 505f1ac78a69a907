import type { Workspace } from '../../core/workspace.js';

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
