import type { Progress } from '../../core/progress.js';
import { isPending, type Push } from '../../core/records/push.js';
import type { RulingChannel } from '../../core/records/ruling.js';
import { requireShown } from '../../decisions/shown-work.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { runActions } from '../../orchestrator/actions/run.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { observeDestinations } from '../../orchestrator/forge/publish/destination.js';
import { type PublishFlags, requestPush } from '../../orchestrator/forge/publish/request-push.js';
import { duePushes, refusePush } from '../../orchestrator/forge/publish/settle-push.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { getPush, pushesOf, updatePush } from '../../store/pushes.js';
import type { Session } from '../session.js';
import { actionResult } from './action-result.js';
import { type CommissionDetails, commissionDetails } from './details.js';
import type { OperationResult } from './merge.js';
import { pushResult } from './push-result.js';

/**
 * Pushes a commission's change and opens or updates its pull request, or runs the author's own action. Throws if that
 * fails, or if the change is not the commit `shown`.
 */
export async function publishCommission(
  session: Session,
  name: string,
  flags: PublishFlags,
  progress: Progress,
  signal: AbortSignal,
  shown?: string | null,
  channel: RulingChannel = 'cli',
): Promise<{ commission: CommissionDetails; said: string }> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const { id } = resolveCommission(store, name);
  await observeBranches(store, workspace.root);
  await observeDestinations(store, config);
  refreshOffers(store, workspace.root, config);

  requireShown(store, id, shown);
  let result = await resumePush(opened, id, progress, signal);
  if (!result) {
    const ruling = store.write(() => {
      // The work may have changed while an earlier push was finished.
      requireShown(store, id, shown);
      return requestPush(store, config, id, flags, channel);
    });
    const push = pushesOf(store, id).find((ordered) => ordered.ruling === ruling.id);
    result = push
      ? await waitForPush(opened, push, progress, signal)
      : actionResult(await runActions(store, workspace.root, config, ruling.id, signal));
  }
  refreshOffers(store, workspace.root, config);
  if (result.fault) throw result.fault;
  return { commission: commissionDetails(store, id), said: result.said };
}

/** Goes on at once with a push that waits or was cut short. Null if the commission's current work needs a new one. */
async function resumePush(
  opened: OpenWorkspace,
  id: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<OperationResult | null> {
  const { store } = opened;
  const push = store.write(() => {
    const pending = pushesOf(store, id).find(isPending);
    if (pending) updatePush(store, { ...pending, retryAt: null });
    return pending;
  });
  if (!push) return null;
  const result = await waitForPush(opened, push, progress, signal);
  const isOutdated = push.attempt !== standingAttemptOf(store, id)?.id && !isPending(getPush(store, push.n));
  return isOutdated ? null : result;
}

/** Waits until a push has ended or must wait. The lease holder does it, and that may be this process. */
export async function waitForPush(
  opened: OpenWorkspace,
  { n }: Push,
  progress: Progress,
  signal: AbortSignal,
): Promise<OperationResult> {
  const { store } = opened;
  const isDue = (): boolean => duePushes(store).some((push) => push.n === n);
  if (isDue()) {
    await runAsHolder(opened, { kind: 'push' }, progress, signal, async (holder) => {
      progress.doing('Publishing');
      const { carryOutPushes } = await import('../../orchestrator/forge/publish/carry-out-pushes.js');
      await carryOutPushes(holder, signal);
      if (isDue()) refusePush(holder.store, n, { kind: 'unfinished', cause: 'you interrupted it' });
    });
  }
  return pushResult(opened, getPush(store, n));
}
