import { z } from 'zod';
import { ProcessIdentity } from '../../core/process/identity.js';
import { ArchivedEntry, Entry, RecallResult } from '../../core/records/entry.js';
import { Outcome, OutcomeFiles, objectId } from '../../core/records/order.js';
import { SECOND } from '../../core/time/duration.js';

const attemptFields = { attempt: z.string(), claim: z.string() };

/** A request from a worker to the lease holder. Sending one several times has the same effect as sending it once. */
export const Request = z.discriminatedUnion('type', [
  /** Asks for permission to start the attempt. */
  z.object({ type: z.literal('claim'), ...attemptFields, process: ProcessIdentity }),
  /** Reports that the attempt is still running, and asks whether to continue. */
  z.object({ type: z.literal('heartbeat'), ...attemptFields }),
  /** Asks for the base commit, which the worker's clone lacks. `have` lists the commits that the clone has. */
  z.object({ type: z.literal('base'), ...attemptFields, have: z.array(objectId) }),
  /** Asks the holder to store a chapter or an artifact (`paper`). */
  z.object({ type: z.literal('shelve'), ...attemptFields, paper: ArchivedEntry }),
  /** Searches the record. */
  z.object({ type: z.literal('recall'), ...attemptFields, query: z.string() }),
  /** Reads one entry of the record. */
  z.object({ type: z.literal('open'), ...attemptFields, id: z.string() }),
  /** Reports the result. `cargo` holds the files that come with it: the git bundle and the evidence. */
  z.object({ type: z.literal('outcome'), ...attemptFields, outcome: Outcome, cargo: OutcomeFiles }),
  /** Announces a worker in another process, which can run `room` commissions at once. */
  z.object({ type: z.literal('offer'), process: ProcessIdentity, room: z.int().min(1) }),
]);
export type Request = z.infer<typeof Request>;

/** The holder replies only after it has committed. A refusal is final: the attempt is not this worker's. */
export const Reply = z.union([
  z.enum(['accepted', 'refused']),
  z.object({ bundle: z.string() }),
  z.object({ fault: z.string() }),
  z.object({ recalled: RecallResult }),
  z.object({ entry: Entry.nullable() }),
]);
export type Reply = z.infer<typeof Reply>;

export interface Timing {
  heartbeatMs: number;
  /** How long to wait for one reply before asking again. */
  replyMs: number;
  /** A worker stops when the holder has not acknowledged it for this long. */
  giveUpAfterMs: number;
}

/** Heartbeats are frequent, because a worker learns from the reply that its work is cancelled. */
export const TIMING: Timing = { heartbeatMs: SECOND, replyMs: 5 * SECOND, giveUpAfterMs: 60 * SECOND };

/** Twice `giveUpAfterMs`, so that a disconnected worker has stopped before its work is dispatched again. */
export const PRESUMED_DEAD_AFTER: number = 2 * TIMING.giveUpAfterMs;

export const OFFER_INTERVAL: number = 2 * SECOND;
