import { isDeepStrictEqual } from 'node:util';
import { codeOf, isStoreError, messageOf } from '../../../core/errors.js';
import { commitOf } from '../../../core/git/git.js';
import { candidateOf, isForCommission } from '../../../core/records/attempt.js';
import { type Push, PushRefused } from '../../../core/records/push.js';
import { redactorFor } from '../../../core/secrets/workspace-secrets.js';
import { getAttempt } from '../../../store/attempts.js';
import { getCommission } from '../../../store/commissions.js';
import { record } from '../../../store/events.js';
import { pullRequestOf, savePullRequest } from '../../../store/pull-requests.js';
import { getPush, updatePush } from '../../../store/pushes.js';
import { MergeRefused } from '../../merge/build.js';
import { remoteAccess } from '../../remote/fetch-base.js';
import type { LeaseHolder } from '../../runtime/context.js';
import { ForgeError } from '../forge.js';
import { buildOutgoing } from './build-outgoing.js';
import { destinationFor, forgeOn } from './destination.js';
import { recoverLostPullRequest } from './lost-pull-request.js';
import { openOrUpdate, refuseIfEnded } from './open-pull-request.js';
import { chooseBranch, hasArrived, pushBranch } from './push-branch.js';
import type { PushContext } from './push-context.js';
import { refuseIfWithdrawn } from './push-withdrawn.js';
import { delayPush, duePushes, refusePush } from './settle-push.js';

/** If a new branch's name is taken this many times between choosing it and pushing, something is wrong. */
const MOST_NAMES = 3;

/** Carries out the pushes that are due, one at a time. An interrupted push stays pending. */
export async function carryOutPushes(holder: LeaseHolder, signal: AbortSignal): Promise<void> {
  const { store, workspace } = holder;
  for (let [push] = duePushes(store); push && !signal.aborted; [push] = duePushes(store)) {
    try {
      await carryOut(await contextFor(holder, push, signal), push);
    } catch (error) {
      if (signal.aborted) return;
      if (codeOf(error) === 'lease-lost' || isStoreError(error)) throw error;
      const cause = redactorFor(workspace.root).redact(messageOf(error)).replace(/\.$/, '');
      const isPassing = error instanceof ForgeError && ['unreachable', 'rate-limit'].includes(error.fault);
      const kind = error instanceof PushRefused || error instanceof MergeRefused ? error.kind : 'unfinished';
      if (isPassing) delayPush(store, push.n, cause, error.retryAt);
      else refusePush(store, push.n, { kind, cause });
    }
  }
}

async function contextFor(holder: LeaseHolder, push: Push, signal: AbortSignal): Promise<PushContext> {
  const { store, workspace, config } = holder;
  const attempt = getAttempt(store, push.attempt);
  const candidate = candidateOf(attempt)?.commit;
  if (!isForCommission(attempt) || !candidate || attempt.order.base.kind !== 'git')
    throw new PushRefused('refused', 'it has no change');
  const { base } = attempt.order;
  const destination = await destinationFor(store, config, base);
  // The lease holder may have another PATH than the command that ordered the push.
  if (destination?.whyNoForge && !push.destination.whyNoForge)
    throw new PushRefused('unfinished', `the Steward that holds the lease found no forge. ${destination.whyNoForge}`);
  if (!isDeepStrictEqual(destination, push.destination))
    throw new PushRefused(
      'unfinished',
      'your remotes or forge have changed since. See where it goes now, and publish again',
    );
  const access = remoteAccess(workspace.root, config, signal);
  const { forge } = await forgeOn(store, config, push.destination.baseRemote, signal);
  return {
    ...holder,
    commission: getCommission(store, push.commission),
    attempt,
    candidate,
    base,
    access,
    forge,
    signal,
  };
}

/** Each step is recorded before the next, and asks the remote what is there. So any step can be repeated after a crash. */
async function carryOut(context: PushContext, ordered: Push): Promise<void> {
  const { store, workspace } = context;
  if (ordered.state === 'intended') await recoverLostPullRequest(context, ordered);
  if (ordered.state !== 'pushed') await refuseIfEnded(context, ordered);
  let push = ordered;
  for (let names = 0; push.state !== 'pushed'; push = getPush(store, push.n)) {
    const { branch, commit } = push;
    if (!branch || !commit || !(await commitOf(workspace.root, commit))) {
      if (++names > MOST_NAMES) throw new PushRefused('unfinished', 'others kept taking the name of its branch');
      await build(context, push);
    } else if (await send(context, push, branch, commit)) recordSent(context, push, branch, commit);
    else store.write(() => updatePush(store, { ...push, state: 'intended', branch: null, commit: null }));
  }
  await openOrUpdate(context, push);
}

async function build(context: PushContext, push: Push): Promise<void> {
  const { store, workspace, commission, attempt, candidate } = context;
  refuseIfWithdrawn(store, push);
  const tip = attempt.branch && (await commitOf(workspace.root, `refs/heads/${attempt.branch}`));
  if (!tip) throw new PushRefused('refused', 'its branch has been deleted');
  if (tip !== candidate)
    throw new PushRefused(
      'refused',
      `${attempt.branch} has moved since its verdict. "steward commission recheck ${commission.id}" judges what is on it now`,
    );
  const outgoing = await buildOutgoing(context, push);
  const branch = await chooseBranch(context, push, outgoing.commit);
  store.write(() => updatePush(store, { ...push, ...outgoing, branch, state: 'built' }));
}

async function send(context: PushContext, push: Push, branch: string, commit: string): Promise<boolean> {
  if (await hasArrived(context, push, branch)) return true;
  // The checks or a wait may have taken long, and the author may have decided something since.
  refuseIfWithdrawn(context.store, push);
  return pushBranch(context, push, branch, commit);
}

function recordSent({ store }: PushContext, push: Push, branch: string, commit: string): void {
  const { commission, attempt, destination } = push;
  store.write(() => {
    const pushedAt = store.clock.now();
    updatePush(store, { ...push, state: 'pushed', pushedAt });
    record(store, { type: 'push.sent', commission, remote: destination.headRemote, branch, commit });
    const known = pullRequestOf(store, commission);
    if (known && (known.pushedCommit !== commit || known.attempt !== attempt))
      savePullRequest(store, { ...known, attempt, pushedCommit: commit, pushedAt, checks: null });
  });
}
