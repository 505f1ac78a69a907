import { messageOf } from '../../core/errors.js';
import type { Attempt } from '../../core/records/attempt.js';
import { NIGHT_ENDED, WORKER_STOPPED } from '../../core/records/attempt.js';
import { isDiagnosisOrTrial } from '../../core/records/commission.js';
import type { Outcome, OutcomeFiles } from '../../core/records/order.js';
import { redactorFor } from '../../core/secrets/workspace-secrets.js';
import type { Workspace } from '../../core/workspace.js';
import { endStoppedAttempt } from '../../decisions/work.js';
import type { Reply, Request } from '../../jobs/queue/protocol.js';
import { redactOutcome } from '../../jobs/worker/redact.js';
import { findAttempt, markEnded, markStarted } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import type { Store } from '../../store/store.js';
import { bundleBase } from '../dispatch/base.js';
import { saveOutcomeFiles } from '../outcomes/files.js';

type RequestOf<Type extends Request['type']> = Extract<Request, { type: Type }>;

/**
 * The holder's side of the worker protocol. A request is checked against its attempt's claim, and not against the
 * generation that dispatched the attempt. So work in flight survives a change of holder.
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
    if (request.type === 'outcome') {
      // A worker in another clone does not have the workspace's env files.
      const outcome = redactOutcome(request.outcome, redactorFor(workspace.root));
      takeOutcome(store, workspace, attempt, outcome, request.cargo);
    }
    // A repeated claim is accepted even after a stop request: the worker must report back before the attempt can end.
    return request.type === 'heartbeat' && attempt.recalled !== null ? 'refused' : 'accepted';
  });
}

function takeOutcome(
  store: Store,
  workspace: Workspace,
  attempt: Attempt,
  outcome: Outcome,
  files: OutcomeFiles,
): void {
  // A job that finished before the stop request reached it has had its effect, so it is judged.
  const isCommissionStopped = attempt.recalled !== null && attempt.order.for === 'commission';
  if ((outcome.status === 'stopped' || isCommissionStopped) && !shouldKeepWork(store, attempt, outcome)) {
    endStoppedAttempt(store, attempt, outcome, attempt.recalled ?? WORKER_STOPPED);
    return;
  }
  saveOutcomeFiles(workspace, attempt.id, files);
  markEnded(store, attempt.id, 'finished', outcome);
  record(store, { type: 'attempt.finished', attempt: attempt.id });
}

/**
 * A model's work is kept if it was only postponed, or its worker shut down. A trial's cell starts again from the
 * beginning.
 */
function shouldKeepWork(store: Store, { order, recalled }: Attempt, { changes }: Outcome): boolean {
  if (order.for !== 'commission' || !order.assignment || !changes || (recalled ?? NIGHT_ENDED) !== NIGHT_ENDED)
    return false;
  const commission = getCommission(store, order.commission);
  return commission.state === 'running' && !isDiagnosisOrTrial(commission);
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
