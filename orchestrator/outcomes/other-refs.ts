/** An earlier store, or another clone's, has used the same commission numbers in the names of its refs. */

import { commitOf, git } from '../../core/git/git.js';

/** The `steward/…` branches that any remote is known to have. A local branch of that name would be pushed onto one. */
export async function remoteStewardBranches(root: string): Promise<Set<string>> {
  const listed = await git(root, ['for-each-ref', '--format=%(refname)', 'refs/remotes/**/steward/*']);
  return new Set(listed.match(/steward\/[^/\n]+$/gm));
}

/** Keeps an attempt's commit under `refs/steward/attempts/`. A name that is taken gets a number. */
export async function keepAttemptCommit(root: string, attempt: string, commit: string): Promise<void> {
  for (let n = 1; ; n += 1) {
    const ref = `refs/steward/attempts/${attempt}${n === 1 ? '' : `-${n}`}`;
    const existing = await commitOf(root, ref);
    if (existing === null) await git(root, ['update-ref', ref, commit, '']);
    if (existing === null || existing === commit) return;
  }
}
