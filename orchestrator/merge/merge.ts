import { isDeepStrictEqual } from 'node:util';
import { codeOf, isStoreError, messageOf } from '../../core/errors.js';
import { commitOf, isAncestor } from '../../core/git/git.js';
import type { Merge } from '../../core/records/merge.js';
import type { CommissionOrder } from '../../core/records/order.js';
import type { CheckReceipt } from '../../core/records/receipt.js';
import { someOf } from '../../core/text/words.js';
import type { Workspace } from '../../core/workspace.js';
import { forbidsInForce } from '../../decisions/rules.js';
import { record } from '../../store/events.js';
import { pendingMerges, updateMerge } from '../../store/merges.js';
import type { LeasedStore, Store } from '../../store/store.js';
import { withConsequences } from '../../store/watch-rows.js';
import { advancePlans } from '../plans/advance.js';
import { refuseMovedBranch } from '../recheck/request.js';
import { baseOfOrder } from './base-tips.js';
import { type Batch, lastOf, type MergeContext, type OrderedWork, workOf } from './batch.js';
import { Bisection } from './bisection.js';
import { MergeRefused } from './build.js';
import { BatchBuilder, movedBranchOf, whyWithdrawn } from './build-batch.js';
import { refuseUnlessPassed } from './check.js';
import { checkBatch } from './check-batch.js';
import type { CheckSettings } from './current-order.js';
import { fastForward } from './fast-forward.js';
import { MustPullFirst, mergeOnto, trackUpstream } from './from-upstream.js';
import { isReverted } from './landed-work.js';
import { observeBranches } from './observe.js';
import { completeMerge, refuseMerge } from './settle.js';
import { takeMergeBack } from './take-back.js';

type MergeWithTip = Merge & { newTip: string };

/** If a branch moves this many times while its merge is being checked, someone is working on it. */
const MOST_BUILDS = 3;

/**
 * Carries out the merges that the author has ordered or undone. Those that wait for one branch are checked together,
 * and land together. An interrupted merge stays pending.
 */
export async function carryOutMerges(
  store: LeasedStore,
  workspace: Workspace,
  config: CheckSettings,
  signal: AbortSignal,
): Promise<void> {
  const context = { store, workspace, config, signal };
  const rounds = new MergeRounds(context);
  for (let [merge] = pendingMerges(store); merge && !signal.aborted; [merge] = pendingMerges(store)) {
    try {
      if (merge.state === 'undoing') await takeMergeBack(context, merge);
      else await rounds.run(merge);
    } catch (error) {
      if (signal.aborted) return;
      if (isFatal(error)) throw error;
      const kind = error instanceof MergeRefused ? error.kind : 'unfinished';
      const cause = messageOf(error).replace(/\.$/, '');
      refuseMerge(store, merge.id, { kind, cause }, { mustPullFirst: error instanceof MustPullFirst });
    }
  }
}

/** git may already have moved the branch, and only the commit ancestry can show that. The next holder checks it. */
function isFatal(error: unknown): boolean {
  return codeOf(error) === 'lease-lost' || isStoreError(error);
}

/** Each round begins by asking git where the branch is, so a round after a crash needs no special handling. */
class MergeRounds {
  private readonly builder: BatchBuilder;
  private readonly bisection = new Bisection();
  private readonly passes = new Map<string, CheckReceipt>();
  /** For each merge, how often it passed its checks and then found that its branch had moved. */
  private readonly misses = new Map<string, number>();

  constructor(private readonly context: MergeContext) {
    this.builder = new BatchBuilder(context);
  }

  /** Tries to land the oldest pending merge, and others with it. What it throws is about that one alone. */
  async run(oldest: Merge): Promise<void> {
    const { store, workspace, config } = this.context;
    const { root } = workspace;
    const ordered = workOf(this.context, oldest);
    const branch = await currentName(root, oldest.branch, ordered.order);
    const work = { ...ordered, merge: { ...oldest, branch } };
    const tip = await commitOf(root, `refs/heads/${branch}`);
    const mergedAt = tip && (await alreadyMergedAt(root, work, tip));
    if (mergedAt) return this.complete([{ ...work.merge, newTip: mergedAt }]);

    const onto = await mergeOnto(workspace, work.attempt.order, branch, tip);
    if (this.misses.get(oldest.id) === MOST_BUILDS)
      throw new MergeRefused('unfinished', `${branch} kept moving while the merge was being checked`);
    const movedBranch = await movedBranchOf(root, work);
    if (movedBranch) return refuseMovedBranch(store, config, work.merge, movedBranch);

    // Work that came with an earlier merge is recorded at the tip, so that must be done before the tip moves again.
    await observeBranches(store, root);
    const forbids = forbidsInForce(store);
    const waiting = pendingMerges(store).filter((each) => each.state !== 'undoing' && each.branch === oldest.branch);
    const others = this.bisection.next(waiting).filter(({ id }) => id !== oldest.id);
    const batch = await this.builder.build(work, onto, others);
    const checks = await this.unlessItFails(batch, 'check', () => this.check(batch));
    if (!checks) return;

    // The checks may have taken minutes, and the author may have decided something since.
    const built = store.write(() =>
      refuseWithdrawn(store, batch) || !isDeepStrictEqual(forbids, forbidsInForce(store))
        ? null
        : recordBuilt(store, batch, tip, checks),
    );
    if (built) await this.land(batch, tip, built);
  }

  /** Throws unless the checks let the batch land. `--force` counts only for a merge that is checked alone. */
  private async check(batch: Batch): Promise<CheckReceipt[]> {
    const { store, signal } = this.context;
    const { checks, runs, lacksTests } = await checkBatch(this.context, batch, this.passes);
    signal.throwIfAborted();
    const [{ merge }] = batch;
    const isAlone = batch.length === 1;
    store.write(() => {
      record(store, { type: 'merge.checked', merges: batch.map((built) => built.merge.id), runs });
      if (isAlone) updateMerge(store, { ...merge, checks });
    });
    refuseUnlessPassed({ checks, branch: merge.branch, forced: isAlone && merge.forced });
    if (lacksTests) throw new MergeRefused('unfinished', 'the shared run lacks tests that one of the changes passed');
    return checks;
  }

  /** `built` is the batch's merges, as they are now on record. */
  private async land(batch: Batch, tip: string | null, built: readonly MergeWithTip[]): Promise<void> {
    const { store, workspace } = this.context;
    const { root } = workspace;
    const [{ merge, order }] = batch;
    const { newTip } = lastOf(batch);
    const commissions = built.map(({ commission }) => commission);
    const hasTried = await this.unlessItFails(batch, 'move', async () => {
      if (tip === null) await trackUpstream(root, order);
      await fastForward(root, merge.branch, tip, newTip, `steward: merge ${someOf(commissions, 5)}`);
      return true;
    });
    const tipNow = await commitOf(root, `refs/heads/${merge.branch}`);
    if (tipNow && (await isAncestor(root, newTip, tipNow))) return this.complete(built);

    if (hasTried) for (const { id } of built) this.misses.set(id, (this.misses.get(id) ?? 0) + 1);
    store.write(() => {
      for (const each of built)
        updateMerge(store, { ...each, state: 'intended', oldTip: null, newTip: null, checks: [] });
    });
  }

  /** A failure of several merges is not yet any one's fault. So it gives null, and the next rounds try fewer. */
  private async unlessItFails<Result>(
    batch: Batch,
    stage: 'check' | 'move',
    step: () => Promise<Result>,
  ): Promise<Result | null> {
    try {
      return await step();
    } catch (error) {
      if (batch.length === 1) this.bisection.failedAlone();
      if (batch.length === 1 || isFatal(error) || this.context.signal.aborted) throw error;
      const canHalve = error instanceof MergeRefused && (stage === 'move' || error.kind === 'failed');
      this.bisection.failed(
        batch.map(({ merge }) => merge),
        canHalve ? 'half' : 'one',
      );
      return null;
    }
  }

  private complete(merges: readonly MergeWithTip[]): void {
    const { store } = this.context;
    this.bisection.landed();
    store.write(() => {
      for (const merge of merges) {
        completeMerge(store, merge, merge.newTip);
        // Undo must find what follows from a merge under its own ruling, and not under that of a later one.
        if (pendingMerges(store).length > 0) withConsequences(store, merge.ruling, () => advancePlans(store));
      }
    });
  }
}

/** Refuses each merge that the author has decided against meanwhile. Returns whether there was any. */
function refuseWithdrawn(store: Store, batch: Batch): boolean {
  const withdrawn = batch.flatMap(({ merge }) => {
    const fault = whyWithdrawn(store, merge);
    return fault ? { id: merge.id, fault } : [];
  });
  for (const { id, fault } of withdrawn) refuseMerge(store, id, fault);
  return withdrawn.length > 0;
}

/** Each merge keeps its own tips, so that it can be shown, undone or reverted alone, and the receipts of its own checks. */
function recordBuilt(store: Store, batch: Batch, tip: string | null, checks: readonly CheckReceipt[]): MergeWithTip[] {
  return batch.map(({ merge, order, onto, newTip }, index) => {
    const oldTip = index === 0 ? (tip ?? onto) : onto;
    const own = checks.filter(({ name }) => order.terms.checks.some((check) => check.name === name));
    const built = { ...merge, state: 'built', oldTip, newTip, checks: own } as const;
    updateMerge(store, built);
    record(store, { type: 'merge.built', merge: merge.id, from: oldTip, to: newTip });
    return built;
  });
}

/** The branch that the card named, unless it has been renamed. */
async function currentName(root: string, branch: string, order: CommissionOrder): Promise<string> {
  if (await commitOf(root, `refs/heads/${branch}`)) return branch;
  return (await baseOfOrder(root, order))?.name ?? branch;
}

/** The commit to record if `tip` already has the work, from an earlier round or from the author's own merge. */
async function alreadyMergedAt(
  root: string,
  { merge: { branch, newTip }, attempt, candidate }: OrderedWork,
  tip: string,
): Promise<string | null> {
  if (newTip && (await isAncestor(root, newTip, tip))) return newTip;
  if (await isReverted(root, attempt.order.base, candidate.commit, tip))
    throw new MergeRefused('failed', `${branch} has its commit, and has since reverted it`);
  return (await isAncestor(root, candidate.commit, tip)) ? tip : null;
}
