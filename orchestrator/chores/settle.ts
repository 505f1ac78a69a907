import { candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { withdrawObsoleteCards } from '../../decisions/work.js';
import { getCommission, unmergedChoresOf } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';
import { canBeOffered } from '../merge/card.js';
import { observeBranches } from '../merge/observe.js';
import { keepAttemptCommit } from '../outcomes/other-refs.js';
import { applyResult } from './apply-result.js';
import { removeBranch } from './branches.js';
import { compareInGit, earlierRun } from './earlier-runs.js';

/**
 * Compares a chore's finished run with the job's earlier ones, so that at most one result waits. `endSlot` is called in
 * the transaction that does so, with a note on what became of the run. A crash before that only repeats the comparison.
 */
export async function settleChore(
  store: Store,
  root: string,
  { job, commission: { id, state } }: { job: string; commission: Commission },
  endSlot: (note: string | null) => void,
): Promise<void> {
  // A result that the author merged by hand must be on record as merged, and not as withdrawn.
  await observeBranches(store, root);
  const attempt = standingAttemptOf(store, id);
  const earlierIds = unmergedChoresOf(store, job).filter((other) => other !== id);
  const comparison = await compareInGit(store, root, attempt, earlierIds);

  const isSettled = store.write(() => {
    const commission = getCommission(store, id);
    // The author may have retried or merged it while git was running.
    if (commission.state !== state) return false;
    const earlier = earlierIds.map((other) => earlierRun(store, other, comparison));
    endSlot(applyResult(store, commission, attempt, earlier));
    withdrawObsoleteCards(store);
    return true;
  });
  if (!isSettled) return;

  const isCancelled = getCommission(store, id).state === 'cancelled';
  const commit = candidateOf(attempt)?.commit;
  // Later runs are compared with this commit, even after its branch has gone.
  if (attempt && commit && canBeOffered(attempt) && !isCancelled) await keepAttemptCommit(root, attempt.id, commit);
  // The newest failure keeps its branch, so that the author can read it.
  for (const other of isCancelled ? [...earlierIds, id] : earlierIds) {
    const { status, attempts } = earlierRun(store, other, comparison);
    if (status === 'over' || status === 'declined') await removeBranch(store, root, attempts);
  }
}
