import { isDeepStrictEqual } from 'node:util';
import { codeOf, isStoreError, messageOf } from '../../core/errors.js';
import { commitOf, git, isAncestor } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf, isForCommission } from '../../core/records/attempt.js';
import type { Merge } from '../../core/records/merge.js';
import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { testsOf } from '../../core/records/proof.js';
import type { CheckReceipt } from '../../core/records/receipt.js';
import type { Workspace } from '../../core/workspace.js';
import { forbidsInForce } from '../../decisions/rules.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { recheck } from '../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../jobs/worker/folders.js';
import { getAttempt } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { record } from '../../store/events.js';
import { getMerge, pendingMerges, updateMerge } from '../../store/merges.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { refuseMovedBranch } from '../recheck/request.js';
import { baseOfOrder } from './base-tips.js';
import { buildMerged, MergeRefused, refuseIfForbidden, signMerged, whyDependenciesBlockMerge } from './build.js';
import { checkMerged, checksFromNight, refuseUnlessPassed } from './check.js';
import { type CheckSettings, orderForMerge } from './current-order.js';
import { fastForward } from './fast-forward.js';
import { refuseIfWronglyStored } from './filters.js';
import { MustPullFirst, mergeOnto, rethrowWithDivergence, trackUpstream } from './from-upstream.js';
import { isReverted } from './landed-work.js';
import { whyUnmergeable } from './order.js';
import { completeMerge, refuseMerge } from './settle.js';
import { takeMergeBack } from './take-back.js';

interface Work {
  attempt: CommissionAttempt;
  candidate: NonNullable<Changes['candidate']>;
}

/** If a branch moves this many times while its merge is being checked, someone is working on it. */
const MOST_BUILDS = 3;

/** Carries out the merges that the author has ordered or undone, one at a time. An interrupted merge stays pending. */
export async function carryOutMerges(
  store: LeasedStore,
  workspace: Workspace,
  config: CheckSettings,
  signal: AbortSignal,
): Promise<void> {
  for (let [merge] = pendingMerges(store); merge && !signal.aborted; [merge] = pendingMerges(store)) {
    try {
      if (merge.state === 'undoing') await takeMergeBack(store, merge);
      else await carryOut(store, workspace, config, merge.id, signal);
    } catch (error) {
      if (signal.aborted) return;
      // git may already have moved the branch, and only the commit ancestry can show that. The next holder checks it.
      if (codeOf(error) === 'lease-lost' || isStoreError(error)) throw error;
      const kind = error instanceof MergeRefused ? error.kind : 'unfinished';
      const cause = messageOf(error).replace(/\.$/, '');
      refuseMerge(store, merge.id, { kind, cause }, { mustPullFirst: error instanceof MustPullFirst });
    }
  }
}

/** Each round begins by asking git where the branch is, so a round after a crash needs no special handling. */
async function carryOut(
  store: Store,
  workspace: Workspace,
  config: CheckSettings,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  const { root } = workspace;
  for (let builds = 0; ; builds += 1) {
    const ordered = getMerge(store, id);
    const work = workOf(store, ordered);
    const { attempt, candidate } = work;
    const branch = await currentName(root, ordered.branch, attempt.order);
    const merge = { ...ordered, branch };
    const tip = await commitOf(root, `refs/heads/${branch}`);
    const mergedAt = tip && (await alreadyMergedAt(root, merge, work, tip));
    if (mergedAt) return completeMerge(store, merge, mergedAt);

    const onto = await mergeOnto(workspace, attempt.order, branch, tip);
    if (builds === MOST_BUILDS)
      throw new MergeRefused('unfinished', `${branch} kept moving while the merge was being checked`);
    const workBranchTip = attempt.branch && (await commitOf(root, `refs/heads/${attempt.branch}`));
    if (attempt.branch && workBranchTip && workBranchTip !== candidate.commit)
      return refuseMovedBranch(store, config, merge, attempt.branch);

    const forbids = forbidsInForce(store);
    const order = orderForMerge(store, config, attempt);
    const newTip = await buildAllowed(store, workspace, merge, work, order, onto, signal);
    const checks = await checksOn(store, workspace, work, order, { tip: onto, merged: newTip }, signal);
    signal.throwIfAborted();
    const checked = { ...merge, checks };
    updateMerge(store, checked);
    refuseUnlessPassed(checked);

    // The checks may have taken minutes, and the author may have decided something since.
    const isBuilt = store.write(() => {
      refuseIfWithdrawn(store, merge);
      if (!isDeepStrictEqual(forbids, forbidsInForce(store))) return false;
      updateMerge(store, { ...checked, state: 'built', oldTip: tip ?? onto, newTip });
      record(store, { type: 'merge.built', merge: id, from: tip ?? onto, to: newTip });
      return true;
    });
    if (!isBuilt) continue;
    if (tip === null) await trackUpstream(root, order);
    await fastForward(root, branch, tip, newTip, `steward: merge ${merge.commission}`);
  }
}

/** The branch that the card named, unless it has been renamed. */
async function currentName(root: string, branch: string, order: CommissionOrder): Promise<string> {
  if (await commitOf(root, `refs/heads/${branch}`)) return branch;
  return (await baseOfOrder(root, order))?.name ?? branch;
}

/** The commit to record if `tip` already has the work, from an earlier round or from the author's own merge. */
async function alreadyMergedAt(
  root: string,
  { branch, newTip }: Merge,
  { attempt, candidate }: Work,
  tip: string,
): Promise<string | null> {
  if (newTip && (await isAncestor(root, newTip, tip))) return newTip;
  if (await isReverted(root, attempt.order.base, candidate.commit, tip))
    throw new MergeRefused('failed', `${branch} has its commit, and has since reverted it`);
  return (await isAncestor(root, candidate.commit, tip)) ? tip : null;
}

/** The branch's next commit, signed. Throws if it conflicts, or if a filter or a ruling stands against it. */
async function buildAllowed(
  store: Store,
  workspace: Workspace,
  merge: Merge,
  { attempt, candidate }: Work,
  order: CommissionOrder,
  onto: string,
  signal: AbortSignal,
): Promise<string> {
  if (!(await commitOf(workspace.root, candidate.commit)))
    throw new MergeRefused('refused', 'its commit is no longer in the repository');
  const unsigned = await buildMerged(store, workspace, merge, order, candidate.commit, onto).catch((error: unknown) =>
    rethrowWithDivergence(workspace.root, order, error),
  );
  const newTip = await signMerged(workspace, order, unsigned, onto, signal);
  await refuseIfWronglyStored(workspace, attempt.order, candidate.commit, onto, newTip);
  await refuseIfForbidden(store, workspace, order, merge.branch, onto, newTip);
  return newTip;
}

/** Runs the checks, unless the gate or a night has run the same ones on the same tree. */
async function checksOn(
  store: Store,
  workspace: Workspace,
  { attempt, candidate }: Work,
  order: CommissionOrder,
  commits: Record<'tip' | 'merged', string>,
  signal: AbortSignal,
): Promise<CheckReceipt[]> {
  const tree = await git(workspace.root, ['rev-parse', `${commits.merged}^{tree}`]);
  if (tree === candidate.tree && isDeepStrictEqual(order.terms.checks, attempt.order.terms.checks)) return [];
  const fixed = (attempt.verdict && testsOf(attempt.verdict)?.fixed) ?? [];
  return (
    checksFromNight(store, order, tree) ??
    checkMerged(order, commits, fixed, (...run) => recheck(...run, localFolders(workspace), store.clock, signal))
  );
}

function refuseIfWithdrawn(store: Store, merge: Merge): void {
  const { commission: id, attempt, forced } = merge;
  const { fault } = getMerge(store, merge.id);
  if (fault) throw new MergeRefused(fault.kind, fault.cause);
  const commission = getCommission(store, id);
  const latest = standingAttemptOf(store, id);
  if (latest?.id !== attempt || whyUnmergeable(commission, latest, forced))
    throw new MergeRefused('refused', 'it was sent back or cancelled meanwhile');
  const dependencyFault = whyDependenciesBlockMerge(store, commission);
  if (dependencyFault) throw new MergeRefused('refused', dependencyFault);
}

function workOf(store: Store, merge: Merge): Work {
  const attempt = getAttempt(store, merge.attempt);
  const candidate = candidateOf(attempt);
  if (!isForCommission(attempt) || !candidate) throw new MergeRefused('refused', 'it has no change');
  return { attempt, candidate };
}
