import type { ErrorCode } from '../errors.js';
import type { DetectorName } from './finding.js';

/** What a command wants of the orchestrator. Each can safely be asked again if the holder dies. */
export type HolderRequest =
  | { kind: 'night'; until: number | null }
  | { kind: 'tick' }
  | { kind: 'merge' }
  /** From an `up` that waits behind a passing command: keep the schedules until you go. It gets no reply, and has nothing to do with the stand-in. */
  | { kind: 'stand in' }
  | { kind: 'lease handoff'; to: string | null; reason: string | null }
  | { kind: 'job run'; slot: string }
  | { kind: 'submit'; commission: string }
  | { kind: 'publish' }
  | { kind: 'report build'; at: number }
  | { kind: 'report issue'; report: string }
  | { kind: 'sweep'; only: DetectorName | null };

export type HolderReply<Result> = { result: Result } | { error: { code: ErrorCode; message: string } };
