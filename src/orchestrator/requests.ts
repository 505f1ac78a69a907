import type { Attempt } from '../core/records/attempt.js';
import type { Workspace } from '../core/workspace.js';
import type { Reply, Request } from '../jobs/queue/protocol.js';
import { findAttempt, markEnded, markStarted } from '../store/attempts.js';
import { record } from '../store/events.js';
import type { Store } from '../store/store.js';
import { unload } from './cargo.js';
import { stopAttempt } from './recovery.js';

/**
 * The holder's side of the worker protocol. A request is fenced by its attempt's claim and not by the generation
 * that dispatched it, so work in flight outlives a change of holder.
 */
export function answerRequest(store: Store, workspace: Workspace, request: Request): Reply {
  return store.write(() => {
    const attempt = findAttempt(store, request.attempt);
    if (attempt?.state === 'queued' && request.type === 'claim') {
      markStarted(store, attempt.id, { id: request.claim, process: request.process });
      record(store, { type: 'attempt.started', attempt: attempt.id });
      return 'accepted';
    }
    if (attempt?.claim?.id !== request.claim) return 'refused';
    if (attempt.state !== 'started') return request.type === 'outcome' && attempt.outcome ? 'accepted' : 'refused';
    if (request.type === 'outcome') takeOutcome(store, workspace, attempt, request);
    return 'accepted';
  });
}

function takeOutcome(
  store: Store,
  workspace: Workspace,
  attempt: Attempt,
  { outcome, cargo }: Extract<Request, { type: 'outcome' }>,
): void {
  if (outcome.status === 'stopped') {
    stopAttempt(store, attempt, outcome);
    return;
  }
  unload(workspace, attempt.id, cargo);
  markEnded(store, attempt.id, 'finished', outcome);
  record(store, { type: 'attempt.finished', attempt: attempt.id });
}
