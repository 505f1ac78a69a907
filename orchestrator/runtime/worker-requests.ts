import { messageOf } from '../../core/errors.js';
import type { Attempt } from '../../core/records/attempt.js';
import { PUT_OFF, WORKER_STOPPED } from '../../core/records/attempt.js';
import { isAside } from '../../core/records/commission.js';
import type { Outcome, OutcomeFiles } from '../../core/records/order.js';
import type { Workspace } from '../../core/workspace.js';
import { stopAttempt } from '../../decisions/work.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import { findAttempt, markEnded, markStarted } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { bundleBase } from '../dispatch/base.js';
import { unload } from '../outcomes/files.js';

type RequestOf<Type extends Request['type']> = Extract<Request, { type: Type }>;

/**
 * The holder's side of the worker protocol. A request is fenced by its attempt's claim and not by the generation
 * that dispatched it, so work in flight outlives a change of holder.
 */
export function answerRequest(
  store: Store,
  workspace: Workspace,
  request: RequestOf<'claim' | 'heartbeat' | 'outcome'>,
): Reply {
  return store.write(() => {
    const attempt = findAttempt(store, request.attempt);
    if (attempt?.state === 'queued' && request.type === 'claim') {
      markStarted(store, attempt.id, { id: request.claim, process: request.process });
      record(store, { type: 'attempt.started', attempt: attempt.id });
      return 'accepted';
    }
    if (attempt?.claim?.id !== request.claim) return 'refused';
    if (attempt.state !== 'started') return request.type === 'outcome' && attempt.outcome ? 'accepted' : 'refused';
    if (request.type === 'outcome') takeOutcome(store, workspace, attempt, request.outcome, request.cargo);
    // A claim that is repeated after a recall is still accepted: its worker must report back before the attempt can end.
    return request.type === 'heartbeat' && attempt.recalled !== null ? 'refused' : 'accepted';
  });
}

function takeOutcome(
  store: Store,
  workspace: Workspace,
  attempt: Attempt,
  outcome: Outcome,
  cargo: OutcomeFiles,
): void {
  // A job that finished before its recall reached it has had its effect, and is judged.
  const disowned = attempt.recalled !== null && attempt.order.for === 'commission';
  if ((outcome.status === 'stopped' || disowned) && !goesOn(store, attempt, outcome)) {
    stopAttempt(store, attempt, outcome, attempt.recalled ?? WORKER_STOPPED);
    return;
  }
  unload(workspace, attempt.id, cargo);
  markEnded(store, attempt.id, 'finished', outcome);
  record(store, { type: 'attempt.finished', attempt: attempt.id });
}

/** A model's work is kept when it was only put off, or its worker shut down. A trial's cell starts afresh. */
function goesOn(store: Store, { order, recalled }: Attempt, { changes }: Outcome): boolean {
  if (order.for !== 'commission' || !order.assignment || !changes || (recalled ?? PUT_OFF) !== PUT_OFF) return false;
  const commission = getCommission(store, order.commission);
  return commission.state === 'running' && !isAside(commission);
}

export async function answerBaseRequest(
  store: Store,
  workspace: Workspace,
  request: RequestOf<'base'>,
): Promise<Reply> {
  const attempt = findAttempt(store, request.attempt);
  const { base = null, carried = null } = attempt?.order.for === 'commission' ? attempt.order : {};
  if (attempt?.state !== 'started' || attempt.claim?.id !== request.claim || base?.kind !== 'git') return 'refused';
  try {
    return { bundle: (await bundleBase(workspace, carried ?? base.commit, request.have)).toString('base64') };
  } catch (error) {
    return { fault: `${messageOf(error).replace(/\.$/, '')}. Bring the worker’s clone up to date` };
  }
}
