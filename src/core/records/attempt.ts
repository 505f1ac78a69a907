import type { ProcessIdentity } from '../process-identity.js';
import type { Order, Outcome } from './order.js';
import type { Verdict } from './verdict.js';

/**
 * queued → started → finished → judged is the ordinary life. `unknown`: its worker died, and nobody can say what it
 * did. `stopped`: it was ended on purpose, and counts against nothing.
 */
export type AttemptState = 'queued' | 'started' | 'finished' | 'judged' | 'unknown' | 'stopped';

/** One execution of a commission. */
export interface Attempt {
  /** The commission's id and the attempt's number, as in `commission-3.1`. */
  id: string;
  commission: string;
  number: number;
  state: AttemptState;
  generation: number;
  order: Order;
  /** Set by the claim. The id names one delivery to one worker, so a second delivery cannot pass for the first. */
  claim: { id: string; process: ProcessIdentity } | null;
  startedAt: number | null;
  finishedAt: number | null;
  outcome: Outcome | null;
  branch: string | null;
  verdict: Verdict | null;
}
