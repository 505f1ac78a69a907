import { z } from 'zod';
import { ProcessIdentity } from '../../core/process/identity.js';
import { Entry, Paper, Recalled } from '../../core/records/entry.js';
import { Outcome, OutcomeFiles, objectId } from '../../core/records/order.js';
import { SECOND } from '../../core/time/duration.js';

const about = { attempt: z.string(), claim: z.string() };

/** What a worker asks of the holder. Each may be sent any number of times, with the effect of once. */
export const Request = z.discriminatedUnion('type', [
  /** May I start? */
  z.object({ type: z.literal('claim'), ...about, process: ProcessIdentity }),
  /** I am still at it. Shall I go on? */
  z.object({ type: z.literal('heartbeat'), ...about }),
  /** My clone lacks the base. These are the commits that it has. */
  z.object({ type: z.literal('base'), ...about, have: z.array(objectId) }),
  /** Keep this for me. */
  z.object({ type: z.literal('shelve'), ...about, paper: Paper }),
  /** What is on record about this? */
  z.object({ type: z.literal('recall'), ...about, query: z.string() }),
  z.object({ type: z.literal('open'), ...about, id: z.string() }),
  /** This is what happened. */
  z.object({ type: z.literal('outcome'), ...about, outcome: Outcome, cargo: OutcomeFiles }),
  /** I am a worker in another process, and can run this many commissions at once. */
  z.object({ type: z.literal('offer'), process: ProcessIdentity, room: z.int().min(1) }),
]);
export type Request = z.infer<typeof Request>;

/** The holder replies only after it has committed. A refusal is final: the attempt is not this worker's. */
export const Reply = z.union([
  z.enum(['accepted', 'refused']),
  z.object({ bundle: z.string() }),
  z.object({ fault: z.string() }),
  z.object({ recalled: Recalled }),
  z.object({ entry: Entry.nullable() }),
]);
export type Reply = z.infer<typeof Reply>;

export interface Timing {
  heartbeatMs: number;
  /** How long to wait for one reply before asking again. */
  replyMs: number;
  /** A worker that has gone unacknowledged for this long stops. */
  patienceMs: number;
}

/** A heartbeat's reply is how a worker learns that its work is cancelled, so they come often. */
export const TIMING: Timing = { heartbeatMs: SECOND, replyMs: 5 * SECOND, patienceMs: 60 * SECOND };

/** Twice a worker's patience, so that a worker that is merely cut off has stopped before its work is given out again. */
export const PRESUMED_DEAD_AFTER: number = 2 * TIMING.patienceMs;

export const OFFER_EVERY: number = 2 * SECOND;
