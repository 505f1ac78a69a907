import { setTimeout as delay } from 'node:timers/promises';
import { ringDoorbell } from '../../core/doorbell.js';
import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import type { HolderReply, HolderRequest } from '../../core/records/holder-request.js';
import { findHolderRequest, insertHolderRequest, removeHolderRequest } from '../../store/holder-requests.js';
import type { Store } from '../../store/store.js';
import { initialSeat } from '../handoff/bands.js';
import type { LeaseHolder, OpenWorkspace } from './context.js';
import { HeldLease, liveLease } from './lease.js';

const POLL_EVERY_MS = 50;

/**
 * Gets a request done: by `perform`, if the lease is free, and otherwise by whoever holds it. If that holder exits
 * without a reply, it starts over.
 */
export async function runAsHolder<Result>(
  opened: OpenWorkspace,
  request: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
  perform: (holder: LeaseHolder, lease: HeldLease) => Promise<Result>,
): Promise<Result> {
  try {
    return await performOrAsk(opened, request, progress, signal, perform);
  } catch (error) {
    if (!opened.store.isLost) throw error;
    const { rescueStore, tellStoreLost, TRIES_BEFORE_EXIT } = await import('./store-lost.js');
    const { message } = rescueStore(opened.store);
    await tellStoreLost(opened, message, TRIES_BEFORE_EXIT, progress, signal);
    throw new StewardError('store-unavailable', message);
  }
}

async function performOrAsk<Result>(
  { store, workspace, config }: OpenWorkspace,
  request: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
  perform: (holder: LeaseHolder, lease: HeldLease) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const lease = HeldLease.take(store, request.kind, (last) => initialSeat(store, config, last));
    if (lease) return perform({ store: lease.store, workspace, config }, lease).finally(() => lease.release());
    const reply = await askHolder<Result>(store, request, progress, signal);
    if (reply && 'error' in reply) throw new StewardError(reply.error.code, reply.error.message);
    if (reply) return reply.result;
  }
}

/** Null if the holder exits without a reply. */
async function askHolder<Result>(
  store: Store,
  request: HolderRequest,
  progress: Progress,
  signal: AbortSignal,
): Promise<HolderReply<Result> | null> {
  const id = insertHolderRequest(store, request);
  ringDoorbell(store.workspace.doorbell);
  try {
    for (;;) {
      store.throwIfLost();
      // In this order: a holder replies, and then gives back the lease.
      const lease = liveLease(store);
      const { reply = null, generation: takenBy = null } = findHolderRequest<Result>(store, id) ?? {};
      if (reply || !lease) return reply;
      const wasTakenByEarlierHolder = takenBy !== null && takenBy < lease.firstGeneration;
      if (wasTakenByEarlierHolder) return null;
      const holder = `the Steward that holds the lease (process ${lease.process.pid})`;
      if (signal.aborted) {
        const fate = takenBy === null ? 'Nothing was begun.' : `It goes on in ${holder}. "steward stop" ends its work.`;
        throw new StewardError('interrupted', `No longer waiting. ${fate}`);
      }
      progress.doing(takenBy === null ? `Waiting for ${holder}` : `Being done by ${holder}`);
      await delay(POLL_EVERY_MS);
    }
  } finally {
    removeHolderRequest(store, id);
  }
}
