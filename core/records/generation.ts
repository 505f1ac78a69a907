import type { ProcessIdentity } from '../process/identity.js';

/** One numbered tenure of the lease, on one seat or, as caretaker, on none. */
export interface Generation {
  generation: number;
  seat: string | null;
  /** The model that answered its proof. Null until it has been proved. */
  servedModel: string | null;
  /** Why it began. */
  reason: string;
  /** What the generation before it handed over. */
  briefing: string | null;
  startedAt: number;
}

/** The one lease row: who may act as the orchestrator, and until when. */
export interface Lease extends Generation {
  /** Random, and new each time that a process takes the lease. A handoff keeps it. */
  holder: string;
  process: ProcessIdentity;
  /** The command that took it, and the generation that it began with. */
  command: string;
  firstGeneration: number;
  /** In real time, whatever `--now` says. Null once released. */
  expiresAt: number | null;
}
