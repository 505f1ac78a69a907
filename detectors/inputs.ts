import type { Ruling } from '../core/records/ruling.js';
import type { QueueMark, QueueSample } from '../store/queues.js';

/** What is gathered for the detectors before they run. */

export interface Leftovers {
  /** Those of the author's that are in the workspace: agents, and whatever has lost its parent. */
  processes: { pid: number; name: string; kind: 'agent' | 'orphan'; startedAt: number }[];
  /** `unsaved` is how many files hold work that is in no commit, and null where that is not known. */
  checkouts: { path: string; kind: 'worktree' | 'kept'; usedAt: number | null; unsaved: number | null }[];
  /** When an agent last did anything here, going by the watched transcripts. Null if none is watched. */
  agentsActiveAt: number | null;
}

export interface WatchedQueue {
  name: string;
  /** Steward's own have none. */
  path?: string;
  consumer: string;
  /** How it stands now. Null if it cannot be read. */
  sample: QueueSample | null;
  /** How it stood when its consumer last moved. */
  mark: QueueMark | null;
  /** How long it may rightly grow untouched, as commissions do until the night. */
  patience: number;
}

/** A yes that nothing has acted on yet. */
export interface Approval {
  ruling: Ruling;
  /** What has not happened, as a clause. */
  pending: string;
}
