import type { CommissionAttempt } from '../../core/records/attempt.js';
import { type Commission, PENDING_STATES } from '../../core/records/commission.js';
import { isPending } from '../../core/records/push.js';
import { standingAttempt } from '../../core/records/standing-attempt.js';
import { mergeSubject } from '../../decisions/awaiting-merge.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf } from '../../store/attempts.js';
import { lastCardOn } from '../../store/cards.js';
import { commissionsIn, commissionsOf, getCommission } from '../../store/commissions.js';
import { getItem } from '../../store/items.js';
import { isBeingMerged } from '../../store/merges.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { pushesOf } from '../../store/pushes.js';
import { rulingOn } from '../../store/rulings.js';
import type { Store } from '../../store/store.js';
import { hasAuthorTakenBranch } from './branches.js';
import { isSameChange } from './same-change.js';

/**
 * Where a chore's earlier run stands.
 *
 * - `waiting`: its change is on offer, and the author has done nothing with it.
 * - `taken`: the author has kept it, published it, sent it back, added to it, built on it or is merging it. It is theirs.
 * - `declined`: the author said no, dropped its item, or its pull request was closed.
 * - `over`: it failed or was set aside, and at most its branch is left.
 */
export type RunStatus = 'waiting' | 'taken' | 'declined' | 'over';

export interface EarlierRun {
  commission: Commission;
  attempts: CommissionAttempt[];
  status: RunStatus;
  /** True if one of its attempts made the same change as the new run. */
  isSame: boolean;
}

/** What git says about the earlier runs. Each list holds commissions. */
export interface Comparison {
  withTakenBranch: string[];
  withSameChange: string[];
}

export async function compareInGit(
  store: Store,
  root: string,
  newest: CommissionAttempt | undefined,
  earlier: readonly string[],
): Promise<Comparison> {
  const comparison: Comparison = { withTakenBranch: [], withSameChange: [] };
  for (const id of earlier) {
    const standing = standingAttemptOf(store, id);
    if (standing && (await hasAuthorTakenBranch(root, standing))) comparison.withTakenBranch.push(id);
    const { status, attempts } = earlierRun(store, id, comparison);
    if (!newest || status === 'over') continue;
    for (const attempt of attempts) if (await isSameChange(root, newest, attempt)) comparison.withSameChange.push(id);
  }
  return comparison;
}

/** It runs no git, so that it can be asked in the transaction that acts on the answer. */
export function earlierRun(store: Store, id: string, { withTakenBranch, withSameChange }: Comparison): EarlierRun {
  const commission = getCommission(store, id);
  const attempts = attemptsOf(store, id);
  const status = statusOf(store, commission, standingAttempt(commission, attempts));
  return {
    commission,
    attempts,
    status: status === 'waiting' && withTakenBranch.includes(id) ? 'taken' : status,
    isSame: withSameChange.includes(id),
  };
}

function statusOf(store: Store, commission: Commission, last: CommissionAttempt | undefined): RunStatus {
  const { id, state, item, carryOver } = commission;
  if (PENDING_STATES.includes(state) || state === 'merged' || isBeingMerged(store, id)) return 'taken';
  const card = last ? lastCardOn(store, mergeSubject(last.id)) : null;
  const answer = card?.state === 'answered' ? rulingOn(store, card.id)?.move : null;
  if (answer === 'no' || pullRequestOf(store, id)?.state === 'closed') return 'declined';
  if (carryOver.revisions?.length || hasWorkBuiltOn(store, commission)) return 'taken';
  if (state !== 'passed' && state !== 'unverified') return 'over';
  const isPublished = pushesOf(store, id).some((push) => isPending(push) || push.pushedAt !== null);
  if (answer || card?.state === 'retracted' || isPublished) return 'taken';
  const { state: itemState, movedBy } = getItem(store, item);
  if (itemState === 'open') return 'waiting';
  if (itemState !== 'dropped') return 'taken';
  return movedBy === 'gate' ? 'over' : 'declined';
}

function hasWorkBuiltOn(store: Store, { id, item }: Commission): boolean {
  const unmerged = commissionsIn(store, [...PENDING_STATES, 'passed', 'unverified']);
  return commissionsOf(store, item).length > 1 || unmerged.some(({ after }) => after.includes(id));
}
