import { commitOf } from '../../core/git/git.js';
import { candidateOf } from '../../core/records/attempt.js';
import { standingAttemptOf } from '../../decisions/standing-attempt.js';
import { attemptsOf, markBranch } from '../../store/attempts.js';
import type { Store } from '../../store/store.js';
import { placeOnBranch } from './branch.js';

/** After a revision is undone, puts the earlier commit back on the commission's branch. */
export async function restoreBranch(store: Store, root: string, commission: string): Promise<void> {
  const attempt = standingAttemptOf(store, commission);
  const commit = candidateOf(attempt)?.commit;
  if (!attempt || !commit || attempt.branch || !(await commitOf(root, commit))) return;
  markBranch(store, attempt.id, await placeOnBranch(root, attempt, commit, attemptsOf(store, commission)));
}
