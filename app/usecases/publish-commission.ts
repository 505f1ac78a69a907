import { type ErrorCode, StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { isPending, type Push, type PushFault } from '../../core/records/push.js';
import { localStamp } from '../../core/time/calendar.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { refreshOffers } from '../../orchestrator/actions/refresh-offers.js';
import { runActions } from '../../orchestrator/actions/run.js';
import { resolveCommission } from '../../orchestrator/dispatch/add-commission.js';
import { observeDestinations } from '../../orchestrator/forge/destination.js';
import { type PublishFlags, requestPush } from '../../orchestrator/forge/request-push.js';
import { duePushes, refusePush } from '../../orchestrator/forge/settle-push.js';
import { observeBranches } from '../../orchestrator/merge/observe.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { runAsHolder } from '../../orchestrator/runtime/holder-request.js';
import { prose } from '../../reports/render/markdown.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { getPush, pushesOf, updatePush } from '../../store/pushes.js';
import type { Session } from '../session.js';
import { actionResult } from './action-result.js';
import { type CommissionDetails, commissionDetails } from './details.js';
import type { OperationResult } from './merge.js';

/** Pushes a commission's change and opens or updates its pull request, or runs the author's own action. Throws if that fails. */
export async function publishCommission(
  session: Session,
  name: string,
  flags: PublishFlags,
  progress: Progress,
  signal: AbortSignal,
): Promise<{ commission: CommissionDetails; said: string }> {
  const opened = session.amend();
  const { store, workspace, config } = opened;
  const { id } = resolveCommission(store, name);
  await observeBranches(store, workspace.root);
  await observeDestinations(store, config);
  refreshOffers(store, workspace.root, config);

  let result = await resumePush(opened, id, progress, signal);
  if (!result) {
    const ruling = requestPush(store, config, id, flags);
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
      const { carryOutPushes } = await import('../../orchestrator/forge/carry-out-pushes.js');
      await carryOutPushes(holder, signal);
      if (isDue()) refusePush(holder.store, n, { kind: 'unfinished', cause: 'you interrupted it' });
    });
  }
  return pushResult(opened, getPush(store, n));
}

const ERROR_CODE_BY_FAULT: Record<PushFault['kind'], ErrorCode> = {
  failed: 'failed',
  refused: 'refused',
  unfinished: 'unavailable',
  unsigned: 'unavailable',
};

function pushResult({ store, config }: OpenWorkspace, push: Push): OperationResult {
  const { commission: id, state, fault, retryAt, branch, commit, destination } = push;
  const failure = (code: ErrorCode, message: string): OperationResult => ({ said: '', fault: new StewardError(code, message) });
  if (state === 'refused' && fault) return failure(ERROR_CODE_BY_FAULT[fault.kind], `${id} was not published: ${fault.cause}.`);
  if (state !== 'published') {
    const waits = fault && retryAt;
    if (!waits) return failure('unavailable', `${id} is not published yet, because of "steward stop". Run "steward resume".`);
    return failure(
      'unavailable',
      `${id} is not published yet: ${fault.cause}. It goes on by itself from ${localStamp(retryAt, config.timezone)}, under "steward up" or in the next night or tick. "steward commission publish ${id}" tries at once.`,
    );
  }
  const pullRequest = pullRequestOf(store, id);
  const earlier = pushesOf(store, id).findLast((other) => other.n < push.n && other.state === 'published');
  const isUpdate = earlier?.destination.whyNoForge === null;
  const where = `${branch} on ${destination.headRemote}`;
  const said = prose(
    earlier?.commit === commit ? `${where} already has the work of ${id}.` : `Pushed ${id} to ${where}, at ${commit?.slice(0, 10)}.`,
    push.reapplied &&
      `It was built on commits that ${destination.baseRemote}/${destination.baseBranch} does not have, so its change was applied without them.`,
    push.unsigned && 'It is not signed.',
    pullRequest
      ? `${isUpdate ? `Pull request ${pullRequest.number} is up to date` : `Opened pull request ${pullRequest.number}`}: ${pullRequest.url}`
      : `No pull request was opened. ${destination.whyNoForge}`,
  );
  return { said, fault: null };
}
