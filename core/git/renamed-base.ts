import { type BaseBranch, findBase } from './base-branch.js';
import { tryGit } from './git.js';

/**
 * The base that earlier work was started from. It follows a branch that has been renamed both here and on the remote,
 * as from `master` to `main`. A branch that was only renamed here may have been put aside, and is not followed.
 */
export async function findBaseAgain(root: string, named: string): Promise<BaseBranch | null> {
  const found = await findBase(root, named);
  if (found?.localTip) return found;
  const entry = `Branch: renamed refs/heads/${found?.name ?? named} to refs/heads/`;
  const search = ['log', '-g', '-1', '--branches', '--format=%gs', '-F', `--grep-reflog=${entry}`, '--'];
  const newName = (await tryGit(root, search))?.slice(entry.length);
  const renamed = newName ? await findBase(root, newName) : null;
  return renamed?.localTip && renamed.upstreamTip && renamed.upstream?.branch === renamed.name ? renamed : found;
}
