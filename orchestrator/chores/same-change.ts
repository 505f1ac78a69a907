import { isDeepStrictEqual } from 'node:util';
import { tryGit } from '../../core/git/git.js';
import { type CommissionAttempt, candidateOf } from '../../core/records/attempt.js';

/** Whether two attempts add and remove the same lines in the same files, whatever their bases. False if git cannot tell. */
export async function isSameChange(root: string, one: CommissionAttempt, other: CommissionAttempt): Promise<boolean> {
  if (!isDeepStrictEqual(one.outcome?.changes?.files, other.outcome?.changes?.files)) return false;
  const lines = await changedLines(root, one);
  return lines !== null && lines === (await changedLines(root, other));
}

/**
 * The patch, without what depends on the base: context, line numbers and the files' hashes. `git patch-id` would not
 * do, because it reads the context and ignores white space, which is all that a formatter changes.
 */
async function changedLines(root: string, attempt: CommissionAttempt): Promise<string | null> {
  const { base } = attempt.order;
  const commit = candidateOf(attempt)?.commit;
  if (!commit || base.kind !== 'git') return null;
  const patch = await tryGit(root, ['diff-tree', '-r', '--unified=0', '--binary', base.commit, commit]);
  const lines = patch?.split('\n').filter((line) => !/^(@@|index) /.test(line));
  return lines?.join('\n') ?? null;
}
