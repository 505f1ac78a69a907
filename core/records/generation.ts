import type { ProcessIdentity } from '../process/identity.js';

/** One numbered period of holding the lease. A caretaker generation has no seat. */
export interface Generation {
  generation: number;
  seat: string | null;
  /** The model that answered the test call to the seat. Null until that call has been made. */
  servedModel: string | null;
  /** Why the generation began. */
  reason: string;
  /** The handoff notes from the previous generation. */
  briefing: string | null;
  startedAt: number;
}

/** The one lease row: who may act as the orchestrator, and until when. */
export interface Lease extends Generation {
  /** Random, and new each time that a process takes the lease. A handoff keeps it. */
  holder: string;
  process: ProcessIdentity;
  /** The command that took the lease, and that command's first generation. */
  command: string;
  firstGeneration: number;
  /** In real time, even under `--now`. Null after the lease is released. */
  expiresAt: number | null;
}
