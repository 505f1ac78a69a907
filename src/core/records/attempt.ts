import type { ProcessIdentity } from '../process-identity.js';
import type { CommissionOrder, Order, Outcome } from './order.js';
import type { Verdict } from './verdict.js';

/**
 * queued → started → finished → judged is the ordinary life. `unknown`: its worker died, and nobody can say what it
 * did. `stopped`: it was ended on purpose, and counts against nothing.
 */
export type AttemptState = 'queued' | 'started' | 'finished' | 'judged' | 'unknown' | 'stopped';

/** One execution of a commission or a slot. */
export interface Attempt<Given extends Order = Order> {
  /** The commission's or the slot's id, and the attempt's number, as in `commission-3.1`. */
  id: string;
  number: number;
  state: AttemptState;
  /** Null for a wrapped job, which no holder dispatched. */
  generation: number | null;
  order: Given;
  /** Set by the claim. The id names one delivery to one worker, so a second delivery cannot pass for the first. */
  claim: { id: string; process: ProcessIdentity } | null;
  /** Why it was told to stop. Whatever it brings back after that is not used. */
  recalled: string | null;
  startedAt: number | null;
  finishedAt: number | null;
  outcome: Outcome | null;
  branch: string | null;
  verdict: Verdict | null;
}

export type CommissionAttempt = Attempt<CommissionOrder>;

export function isForCommission(attempt: Attempt): attempt is CommissionAttempt {
  return attempt.order.for === 'commission';
}
