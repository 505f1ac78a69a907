import { isDeepStrictEqual } from 'node:util';
import { firstObstacle } from '../../constitution/admit.js';
import { checkNamed } from '../../core/config/checks.js';
import type { Config } from '../../core/config/schema.js';
import { codeOf, isStoreError, messageOf } from '../../core/errors.js';
import { commitOf, git, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf, isForCommission } from '../../core/records/attempt.js';
import type { Merge } from '../../core/records/merge.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import type { Workspace } from '../../core/workspace.js';
import { actorOf } from '../../decisions/effects.js';
import { forbidsInForce, rulesInForce } from '../../decisions/rules.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { recheck } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { getAttempt } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getMerge, pendingMerges, updateMerge } from '../../store/merges.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { refuseMovedBranch } from '../recheck/request.js';
import { buildMerged, MergeRefused, refuseIfForbidden, signMerged, whyDependenciesBlockMerge } from './build.js';
import { checkMerged, checksFromNight, refuseUnlessPassed } from './check.js';
import { fastForward } from './fast-forward.js';
import { refuseIfWronglyStored } from './filters.js';
import { mergeOnto, trackUpstream } from './from-upstream.js';
import { isReverted } from './landed-work.js';
import { whyUnmergeable } from './order.js';
import { completeMerge, refuseMerge } from './settle.js';

type Settings = Pick<Config, 'checks' | 'checkout' | 'sandbox'>;

/** If a branch moves this many times while its merge is being checked, someone is working on it. */
const MOST_BUILDS = 3;

/** Carries out the merges that the author has ordered, one at a time. An interrupted merge stays pending. */
export async function carryOutMerges(
  store: LeasedStore,
  workspace: Workspace,
  config: Settings,
  signal: AbortSignal,
): Promise<void> {
  for (let [merge] = pendingMerges(store); merge && !signal.aborted; [merge] = pendingMerges(store)) {
    try {
      await carryOut(store, workspace, config, merge.id, signal);
    } catch (error) {
      if (signal.aborted) return;
      // git may already have moved the branch, and only the commit ancestry can show that. The next holder checks it.
      if (codeOf(error) === 'lease-lost' || isStoreError(error)) throw error;
      refuseMerge(store, merge.id, {
        kind: error instanceof MergeRefused ? error.kind : 'unfinished',
        cause: messageOf(error).replace(/\.$/, ''),
      });
    }
  }
}

/** Each round begins by asking git where the branch is, so a round after a crash needs no special handling. */
async function carryOut(
  store: Store,
  workspace: Workspace,
  config: Settings,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const { root } = workspace;
  for (let builds = 0; ; builds += 1) {
    let merge = getMerge(store, id);
    const { branch } = merge;
    const { attempt, candidate } = workOf(store, merge);
    const tip = await commitOf(root, `refs/heads/${branch}`);
    if (tip && merge.newTip && (await isAncestor(root, merge.newTip, tip)))
      return completeMerge(store, merge, merge.newTip);
    if (tip && (await isReverted(root, attempt.order.base, candidate.commit, tip)))
      throw new MergeRefused('failed', `${branch} has its commit, and has since reverted it`);
    if (tip && (await isAncestor(root, candidate.commit, tip))) return completeMerge(store, merge, tip);
    const onto = await mergeOnto(workspace, attempt.order, branch, tip);
    if (builds === MOST_BUILDS)
      throw new MergeRefused('unfinished', `${branch} kept moving while the merge was being checked`);

    const workBranchTip = attempt.branch && (await commitOf(root, `refs/heads/${attempt.branch}`));
    if (attempt.branch && workBranchTip && workBranchTip !== candidate.commit)
      return refuseMovedBranch(store, config, merge, attempt.branch);
    if (!(await commitOf(root, candidate.commit)))
      throw new MergeRefused('refused', 'its commit is no longer in the repository');

    const order = {
      ...orderWithCurrentConfig(store, config, attempt.order),
      cleaned: attempt.outcome?.changes?.cleaned,
    };
    const unsigned = await buildMerged(store, workspace, merge, order, candidate.commit, onto);
    const newTip = await signMerged(workspace, order, unsigned, onto, signal);
    await refuseIfWronglyStored(workspace, attempt.order, candidate.commit, onto, newTip);
    const forbids = forbidsInForce(store);
    await refuseIfForbidden(store, workspace, order, branch, onto, newTip);
    const tree = await git(root, ['rev-parse', `${newTip}^{tree}`]);
    const isAlreadyChecked =
      tree === candidate.tree && isDeepStrictEqual(order.terms.checks, attempt.order.terms.checks);
    const fixed = (attempt.verdict && testsOf(attempt.verdict)?.fixed) ?? [];
    const checks =
      (isAlreadyChecked ? [] : checksFromNight(store, order, tree)) ??
      (await checkMerged(order, { tip: onto, merged: newTip }, fixed, (...run) =>
        recheck(...run, localFolders(workspace), store.clock, signal),
      ));
    signal.throwIfAborted();
    merge = { ...merge, checks };
    updateMerge(store, merge);
    refuseUnlessPassed(merge);

    // The checks may have taken minutes, and the author may have decided something since.
    const isBuilt = store.write(() => {
      refuseIfWithdrawn(store, merge);
      if (!isDeepStrictEqual(forbids, forbidsInForce(store))) return false;
      updateMerge(store, { ...merge, state: 'built', oldTip: tip ?? onto, newTip });
      record(store, { type: 'merge.built', merge: id, from: tip ?? onto, to: newTip });
      return true;
    });
    if (!isBuilt) continue;
    if (tip === null) await trackUpstream(root, order);
    await fastForward(root, branch, tip, newTip, `steward: merge ${merge.commission}`);
  }
}

function refuseIfWithdrawn(store: Store, { commission: id, attempt, forced }: Merge): void {
  const commission = getCommission(store, id);
  const latest = standingAttemptOf(store, id);
  if (latest?.id !== attempt || whyUnmergeable(commission, latest, forced))
    throw new MergeRefused('refused', 'it was sent back or cancelled meanwhile');
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  if (dependencyFault) throw new MergeRefused('refused', dependencyFault);
}

function workOf(
  store: Store,
  merge: Merge,
): { attempt: CommissionAttempt; candidate: NonNullable<Changes['candidate']> } {
  const attempt = getAttempt(store, merge.attempt);
  const candidate = candidateOf(attempt);
  if (!isForCommission(attempt) || !candidate) throw new MergeRefused('refused', 'it has no change');
  return { attempt, candidate };
}

/**
 * The attempt's order, with the current checks from steward.yaml, and with no network if that has since been denied.
 */
export function orderWithCurrentConfig(
  store: Store,
  { checks, checkout, sandbox }: Settings,
  order: CommissionOrder,
): CommissionOrder {
  const actor = actorOf(store, getCommission(store, order.commission));
  const isDenied = firstObstacle(rulesInForce(store), actor, order.terms.effects)?.decision === 'deny';
  const terms = {
    ...order.terms,
    checks: order.terms.checks.map((check) => checkNamed(checks, check.name) ?? check),
    effects: isDenied ? [] : order.terms.effects,
  };
  return { ...order, terms, sandbox, link: checkout.link, setup: checkout.setup ?? null, gitSettings: undefined };
}
