import { setTimeout as delay } from 'node:timers/promises';
import type { Session } from '../../app/session.js';
import { ringDoorbell } from '../../core/doorbell.js';
import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { HolderReply, HolderRequest } from '../../core/records/holder-request.js';
import { findHolderRequest, insertHolderRequest, removeHolderRequest } from '../../store/holder-requests.js';
import { openingSeat } from '../handoff/bands.js';
import { HeldLease, liveLease } from './lease.js';

const LOOK_EVERY_MS = 50;

/**
 * Gets an errand done: by `perform`, if the lease is free, and otherwise by whoever holds it. If that holder goes
 * without having answered, it starts over.
 */
export async function runErrand<Result>(
  session: Session,
  errand: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
  perform: (tenure: HeldLease) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const tenure = HeldLease.take(session.store, errand.kind, (last) =>
      openingSeat(session.store, session.config, last),
    );
    if (tenure) return perform(tenure).finally(() => tenure.release());
    const reply = await askHolder<Result>(session, errand, progress, signal);
    if (reply && 'error' in reply) throw new StewardError(reply.error.code, reply.error.message);
    if (reply) return reply.result;
  }
}

async function askHolder<Result>(
  { store, workspace }: Session,
  errand: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
): Promise<HolderReply<Result> | null> {
  const id = insertHolderRequest(store, errand);
  ringDoorbell(workspace.doorbell);
  try {
    for (;;) {
      // In this order: a holder answers, and then gives back the lease.
      const lease = liveLease(store);
      const { reply = null, generation = null } = findHolderRequest<Result>(store, id) ?? {};
      if (reply || !lease || (generation ?? lease.generation) < lease.firstGeneration) return reply;
      const holder = `the Steward that holds the lease (process ${lease.process.pid})`;
      if (signal.aborted) {
        const fate =
          generation === null ? 'Nothing was begun.' : `It goes on in ${holder}. "steward stop" ends its work.`;
        throw new StewardError('interrupted', `No longer waiting. ${fate}`);
      }
      progress.doing(generation === null ? `Waiting for ${holder}` : `Being done by ${holder}`);
      await delay(LOOK_EVERY_MS);
    }
  } finally {
    removeHolderRequest(store, id);
  }
}
