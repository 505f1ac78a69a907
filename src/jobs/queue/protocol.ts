import { z } from 'zod';
import { SECOND } from '../../core/duration.js';
import { ProcessIdentity } from '../../core/process-identity.js';
import { Cargo, Outcome } from '../../core/records/order.js';

const about = { attempt: z.string(), claim: z.string() };

/** What a worker asks of the holder. Each may be sent any number of times, with the effect of once. */
export const Request = z.discriminatedUnion('type', [
  /** May I start? */
  z.object({ type: z.literal('claim'), ...about, process: ProcessIdentity }),
  /** I am still at it. Shall I go on? */
  z.object({ type: z.literal('heartbeat'), ...about }),
  /** This is what happened. */
  z.object({ type: z.literal('outcome'), ...about, outcome: Outcome, cargo: Cargo }),
]);
export type Request = z.infer<typeof Request>;

/** The holder replies only after it has committed. A refusal is final: the attempt is not this worker's. */
export const Reply = z.enum(['accepted', 'refused']);
export type Reply = z.infer<typeof Reply>;

export interface Timing {
  heartbeatMs: number;
  /** How long to wait for one reply before asking again. */
  replyMs: number;
  /** A worker that has gone unacknowledged for this long stops. */
  patienceMs: number;
}

export const TIMING: Timing = { heartbeatMs: 5 * SECOND, replyMs: 5 * SECOND, patienceMs: 60 * SECOND };

/** Twice a worker's patience, so that a worker that is merely cut off has stopped before its work is given out again. */
export const PRESUMED_DEAD_AFTER: number = 2 * TIMING.patienceMs;
