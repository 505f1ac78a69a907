import type { Workspace } from '../../core/workspace.js';

export interface WorkerFolders {
  /** The workspace, or this machine's clone of it. Checkouts are made from it, and jobs run in it. */
  source: string;
  /** Steward's own records, which no command may see. */
  state: string;
  /** The worker's own: undelivered outcomes, the set-up's cache, and work that could not be saved. */
  home: string;
  /** The list of temporary folders. */
  ledger: string;
}

/** The folders of the worker that runs beside the lease holder. */
export function localFolders({ root, state, worker, scratch }: Workspace): WorkerFolders {
  return { source: root, state, home: worker, ledger: scratch };
}
