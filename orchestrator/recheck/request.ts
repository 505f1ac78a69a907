import { checkNamed } from '../../core/config/checks.js';
import type { Config } from '../../core/config/schema.js';
import { codeOf, type ErrorCode } from '../../core/errors.js';
import { commitOf } from '../../core/git/git.js';
import { candidateOf } from '../../core/records/attempt.js';
import { isChore } from '../../core/records/commission.js';
import type { Merge } from '../../core/records/merge.js';
import type { Recheck } from '../../core/records/recheck.js';
import { mergeSubject } from '../../decisions/awaiting-merge.js';
import { queueRecheck, refuseUnlessRecheckable } from '../../decisions/recheck.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { openCardOn } from '../../store/cards.js';
import { getCommission, unmergedChanges } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { refuseMerge } from '../merge/settle.js';
import { planRecheck, type RecheckPlan } from './plan.js';

type Settings = Pick<Config, 'checks'>;

const REFUSALS: readonly ErrorCode[] = ['usage', 'not-found', 'refused', 'failed', 'unavailable'];

/**
 * Queues a recheck of a commission's branch, or of `commit`, which must be in the repository. The next pass starts it.
 * Throws, with the reason, if it cannot be rechecked.
 */
export async function requestRecheck(store: Store, config: Settings, id: string, commit?: string): Promise<Recheck> {
  const plan = await planIfAllowed(store, id, commit);
  queue(store, config, plan);
  return plan.recheck;
}

/** Refuses to merge a branch that its verdict does not cover, and has it judged as it now is. */
export async function refuseMovedBranch(store: Store, config: Settings, merge: Merge, branch: string): Promise<void> {
  const id = merge.commission;
  const plan = await planIfAllowed(store, id).catch(asRefusal);
  const next =
    plan instanceof Error
      ? plan.message.replace(/\.$/, '')
      : `It is in line to be judged again, and gets a new card. To wait for that, run "steward commission recheck ${id}"`;
  store.write(() => {
    const cause = `${branch} has moved since its verdict, which does not cover what is on it now. ${next}`;
    refuseMerge(store, merge.id, { kind: 'refused', cause });
    if (!(plan instanceof Error)) queue(store, config, plan);
  });
}

/** So that the morning's cards are about what the branches hold. A chore's branch that has moved is the author's. */
export async function recheckMovedBranches(store: Store, config: Settings): Promise<void> {
  for (const commission of unmergedChanges(store)) {
    const attempt = standingAttemptOf(store, commission.id);
    if (!attempt?.branch || isChore(commission) || !openCardOn(store, mergeSubject(attempt.id))) continue;
    const tip = await commitOf(store.workspace.root, `refs/heads/${attempt.branch}`);
    // If it cannot be rechecked, its card stays, and a tap on it says why.
    if (tip && tip !== candidateOf(attempt)?.commit)
      await requestRecheck(store, config, commission.id).catch(asRefusal);
  }
}

async function planIfAllowed(store: Store, id: string, commit?: string): Promise<RecheckPlan> {
  const commission = getCommission(store, id);
  refuseUnlessRecheckable(store, commission);
  return planRecheck(store, commission, commit);
}

function queue(store: Store, { checks }: Settings, { work, recheck }: RecheckPlan): void {
  const current = work.order.terms.checks.map((check) => checkNamed(checks, check.name) ?? check);
  queueRecheck(store, work, recheck, current);
}

function asRefusal(error: unknown): Error {
  if (error instanceof Error && REFUSALS.some((code) => code === codeOf(error))) return error;
  throw error;
}
