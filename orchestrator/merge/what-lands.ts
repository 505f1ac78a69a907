import type { Range } from '../../core/git/file-changes.js';
import { git, isAncestor, tryGit } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf, startOf } from '../../core/records/attempt.js';
import type { GitBase } from '../../core/records/order.js';
import { dependenciesOf } from '../../decisions/dependencies.js';
import { attemptsOf } from '../../store/attempts.js';
import { getCommission } from '../../store/commissions.js';
import { mergesOf } from '../../store/merges.js';
import type { Store } from '../../store/store.js';
import { combineCommits } from '../dispatch/base.js';
import { baseOfOrder } from './base-tips.js';

export interface Landing extends Range {
  /** The other commissions' attempts that are part of it. */
  brings: CommissionAttempt[];
}

/**
 * What merging an attempt's commit brings into the author's branch: its own change, and the unmerged work under it. A
 * dependency that counts as merged is left out even if the branch has lost it since, as `buildMerged` leaves it out.
 */
export async function whatLands(store: Store, attempt: CommissionAttempt, commit: string): Promise<Landing> {
  const { root } = store.workspace;
  const { order } = attempt;
  const own = { from: startOf(order, commit), to: commit, brings: [] };
  const dependencies = dependenciesOf(store, getCommission(store, order.commission));
  if (dependencies.length === 0 || order.base.kind !== 'git') return own;

  const merge = mergesOf(store, order.commission).findLast(
    (each) => each.attempt === attempt.id && each.state === 'merged',
  );
  // Once it is merged, what came with it counts as merged too. So the branch is taken as it was just before.
  const tip = merge?.oldTip ?? (await baseOfOrder(root, order))?.localTip;
  const wasMerged = (id: string): boolean =>
    merge ? mergesOf(store, id).some(({ state }) => state === 'merged') : getCommission(store, id).state === 'merged';
  const merged = dependencies.filter(({ id }) => wasMerged(id)).flatMap(({ id }) => attemptsOf(store, id));
  const unmerged = dependencies.filter(({ id }) => !wasMerged(id)).flatMap(({ id }) => attemptsOf(store, id));
  if (unmerged.length === 0) return own;

  const accepted = [tip, order.base.authorsCommit].filter((each) => typeof each === 'string');
  const listed = await git(root, ['rev-list', order.base.commit, '--not', ...accepted]);
  const underIt = new Set(listed.split('\n').filter(Boolean));
  const isUnderIt = (other: CommissionAttempt): boolean => underIt.has(candidateOf(other)?.commit ?? '');
  const brings = unmerged.filter(isUnderIt);
  if (brings.length === 0 || accepted.length === 0) return own;

  const leftOut = [...accepted, ...merged.filter(isUnderIt).flatMap((other) => candidateOf(other)?.commit ?? [])];
  const from = await sharedHistory(store, attempt, order.base, leftOut);
  if (merge?.oldTip && merge.newTip && (await isAncestor(root, from, merge.oldTip)))
    return { from: merge.oldTip, to: merge.newTip, brings };
  return { from, to: commit, brings };
}

export function commissionsOf(attempts: readonly CommissionAttempt[]): string[] {
  return [...new Set(attempts.map(({ order }) => order.commission))];
}

/** One commit with all that the work's start shares with `others`. Several are combined, as git's own merge does. */
async function sharedHistory(
  { workspace }: Store,
  { order }: CommissionAttempt,
  base: GitBase,
  others: readonly string[],
): Promise<string> {
  const listed = await tryGit(workspace.root, ['merge-base', '--all', base.commit, ...others]);
  const [first = base.authorsCommit ?? base.commit, ...rest] = listed?.split('\n') ?? [];
  if (rest.length === 0) return first;
  return (await combineCommits(workspace, { ...base, commit: first }, rest, order.sandbox, order.at)) ?? first;
}
