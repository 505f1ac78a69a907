import { commitOf } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf, markBranch } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { placeOnBranch } from './branch.js';

/** After a revision is undone, puts the earlier commit back on the commission's branch. */
export async function restoreBranch(store: Store, root: string, commission: string): Promise<void> {
  const attempt = standingAttemptOf(store, commission);
  if (attempt) await putBackOnBranch(store, root, attempt);
}

export async function putBackOnBranch(store: Store, root: string, attempt: CommissionAttempt): Promise<void> {
  const commit = candidateOf(attempt)?.commit;
  if (!commit || attempt.branch || !(await commitOf(root, commit))) return;
  const attempts = attemptsOf(store, attempt.order.commission);
  markBranch(store, attempt.id, await placeOnBranch(root, attempt, commit, attempts));
}
