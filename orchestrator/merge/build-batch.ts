import { commitOf, isAncestor } from '../../core/git/git.js';
import type { Merge } from '../../core/records/merge.js';
import { dependenciesOf } from '../../decisions/dependencies.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { getCommission } from '../../store/commissions.js';
import { getMerge } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { type Batch, type BuiltMerge, builtAs, lastOf, type MergeContext, type OrderedWork, workOf } from './batch.js';
import { buildMerged, MergeRefused, refuseIfForbidden, signMerged, whyDependenciesBlockMerge } from './build.js';
import { refuseIfWronglyStored } from './filters.js';
import { mergeOnto, rethrowWithDivergence } from './from-upstream.js';
import { mayHideFailure } from './hidden-failures.js';
import { whyUnmergeable } from './order.js';
import { canShareChecks } from './shared-terms.js';

/** Builds the commits of merges, each onto the one before, away from the author's files. */
export class BatchBuilder {
  /** By merge and the commit under it. Bisecting asks for the same again, and each signature may cost a touch of a key. */
  private readonly commits = new Map<string, string>();

  constructor(private readonly context: MergeContext) {}

  /**
   * Throws if `first` cannot be built. The batch ends before the first of `others` that cannot join it, for whatever
   * reason. That one is first in the next batch, so it is never refused because of work that did not land.
   */
  async build(first: OrderedWork, onto: string, others: readonly Merge[]): Promise<Batch> {
    let batch: Batch = [await this.buildOne(first, onto, [])];
    for (const merge of others) {
      this.context.signal.throwIfAborted();
      const next: BuiltMerge | null = await this.buildAfter(batch, merge).catch(() => null);
      if (!next) break;
      batch = [...batch, next];
    }
    return batch;
  }

  private async buildAfter(batch: Batch, merge: Merge): Promise<BuiltMerge | null> {
    const { context } = this;
    const { store, workspace } = context;
    const { branch } = batch[0].merge;
    const { newTip: tip } = lastOf(batch);
    const work = workOf(context, { ...merge, branch });
    const canJoin =
      !bringsOtherWork(store, batch) &&
      batch.every(({ order }) => canShareChecks(order, work.order)) &&
      !whyWithdrawn(store, merge) &&
      !(await isAncestor(workspace.root, work.candidate.commit, tip)) &&
      !(await movedBranchOf(workspace.root, work)) &&
      (await mergeOnto(workspace, work.attempt.order, branch, tip)) === tip;
    if (!canJoin) return null;
    const next = await this.buildOne(work, tip, batch);
    return (await mayHideFailure(context, batch, next)) ? null : next;
  }

  /** The branch's next commit, signed. Throws if it conflicts, or if a filter or a ruling stands against it. */
  private async buildOne(work: OrderedWork, onto: string, earlier: readonly BuiltMerge[]): Promise<BuiltMerge> {
    const { store, workspace, signal } = this.context;
    const { root } = workspace;
    const { merge, attempt, candidate, order } = work;
    const key = `${merge.id} ${onto}`;
    let newTip = this.commits.get(key);
    if (!newTip) {
      if (!(await commitOf(root, candidate.commit)))
        throw new MergeRefused('refused', 'its commit is no longer in the repository');
      const under = earlier.map((built) => built.merge.commission);
      const unsigned = await buildMerged(store, workspace, merge, order, candidate.commit, onto, under).catch(
        (error: unknown) => rethrowWithDivergence(root, order, error),
      );
      newTip = await signMerged(workspace, order, unsigned, onto, signal);
      this.commits.set(key, newTip);
    }
    await refuseIfWronglyStored(workspace, attempt.order, candidate.commit, onto, newTip);
    await refuseIfForbidden(store, workspace, order, merge.branch, onto, newTip);
    return builtAs(root, work, onto, newTip);
  }
}

/** Such work is recorded at the branch's tip, and undone with the merge that made that tip. So that merge comes last. */
function bringsOtherWork(store: Store, batch: Batch): boolean {
  const ids = batch.map(({ merge }) => merge.commission);
  return dependenciesOf(store, getCommission(store, lastOf(batch).merge.commission)).some(
    ({ id, state }) => state !== 'merged' && !ids.includes(id),
  );
}

/** The work's own branch, if it no longer holds the commit that was judged. */
export async function movedBranchOf(root: string, { attempt, candidate }: OrderedWork): Promise<string | null> {
  const tip = attempt.branch && (await commitOf(root, `refs/heads/${attempt.branch}`));
  return tip && tip !== candidate.commit ? attempt.branch : null;
}

/** What the author has decided, since ordering a merge, that stands against it. */
export function whyWithdrawn(store: Store, merge: Merge): Merge['fault'] {
  const { commission: id, attempt, forced } = merge;
  const { fault } = getMerge(store, merge.id);
  if (fault) return fault;
  const commission = getCommission(store, id);
  const latest = standingAttemptOf(store, id);
  const cause =
    latest?.id !== attempt || whyUnmergeable(commission, latest, forced)
      ? 'it was sent back or cancelled meanwhile'
      : whyDependenciesBlockMerge(store, commission);
  return cause ? { kind: 'refused', cause } : null;
}
