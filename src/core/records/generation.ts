import type { ProcessIdentity } from '../process-identity.js';

/** The one lease row: who may act as the orchestrator, and until when. */
export interface Lease {
  generation: number;
  /** Random, and new for each tenure. */
  holder: string;
  process: ProcessIdentity;
  /** Why this generation began. */
  reason: string;
  startedAt: number;
  /** In real time, whatever `--now` says. Null once released. */
  expiresAt: number | null;
}
