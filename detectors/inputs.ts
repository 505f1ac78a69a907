import type { AtRiskClass } from '../core/records/finding.js';
import type { Ruling } from '../core/records/ruling.js';
import type { QueueMark, QueueSample } from '../store/queues.js';

/** The data that is gathered for the detectors before they run. */

export interface Leftovers {
  /** The author's processes that run in the workspace: agents, and processes whose parent has exited. */
  processes: { pid: number; name: string; kind: 'agent' | 'orphan'; startedAt: number }[];
  /** `unsaved` is the number of files with uncommitted work, or null if that is not known. */
  checkouts: { path: string; kind: 'worktree' | 'kept'; usedAt: number | null; unsaved: number | null }[];
  /** When an agent was last active here, according to the watched transcripts. Null if no transcript is watched. */
  agentsActiveAt: number | null;
  /** Absent outside a repository. */
  ownWork?: OwnWork;
}

/** The author's branches and stashes. */
export interface OwnWork {
  /** `name` is a branch's name or a stash's hash. `since` is the date of the commit that shows the risk. */
  atRisk: { class: AtRiskClass; name: string; subject: string; commits: number; since: number }[];
  examined: number;
  /** The branches beyond the number that one sweep looks at. */
  skipped: string[];
}

export interface WatchedQueue {
  name: string;
  /** Steward's internal queues have no path. */
  path?: string;
  consumer: string;
  /** The queue's current state. Null if the queue cannot be read. */
  sample: QueueSample | null;
  /** The queue's state when its consumer last made progress. */
  mark: QueueMark | null;
  /** How long the queue may grow without being consumed. For example, commissions wait until the night. */
  graceMs: number;
}

/** A yes that nothing has acted on yet. */
export interface Approval {
  ruling: Ruling;
  /** A clause that says what has not happened yet. */
  pending: string;
}
