import { git } from '../core/git/git.js';
import { candidateOf } from '../core/records/attempt.js';
import { attemptsOf } from '../store/attempts.js';
import type { Session } from './session.js';

/** What a commission changed, as a patch. Null if it has nothing on a branch. */
export async function diffOf(
  { store, workspace }: Session,
  commission: string,
): Promise<{ branch: string; text: string } | null> {
  const attempt = attemptsOf(store, commission).findLast(({ branch }) => branch);
  const commit = candidateOf(attempt)?.commit;
  if (!attempt?.branch || !commit) return null;
  return { branch: attempt.branch, text: await git(workspace.root, ['diff-tree', '-p', '-M', `${commit}^`, commit]) };
}
