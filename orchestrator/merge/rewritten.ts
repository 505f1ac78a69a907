import { posix } from 'node:path';
import { splitNul, tryGit } from '../../core/git/git.js';
import type { Changes, GitBase } from '../../core/records/order.js';
import type { Workspace } from '../../core/workspace.js';
import { mergeWithoutDrivers } from '../../jobs/worker/git/merge.js';
import type { PrivateRepository } from '../../jobs/worker/private-repository.js';
import { withPrivateRepository } from '../dispatch/base.js';

export interface WaitingChange {
  commit: string;
  base: GitBase;
  files: Changes['files'];
}

/** The commits whose changes the author has put on a branch as other commits: squashed, rebased or cherry-picked. */
export async function mergedByRewriting(
  workspace: Workspace,
  changes: readonly WaitingChange[],
  tip: string,
): Promise<Set<string>> {
  const merged = new Set<string>();
  const candidates = await withAllFilesChanged(workspace.root, changes, tip);
  if (candidates.length === 0) return merged;
  return withPrivateRepository(workspace, async (repository) => {
    for (const candidate of candidates) {
      if (await addsNothing(repository, candidate, tip)) {
        // The work that it depends on was squashed with it.
        for (const commit of (await repository.run(['rev-list', candidate, `^${tip}`])).split('\n')) merged.add(commit);
      } else if (await hasSamePatch(repository, candidate, tip)) merged.add(candidate);
    }
    return merged;
  });
}

/** A quick test that most waiting changes fail: the branch must have changed each of their files since their base. */
async function withAllFilesChanged(root: string, changes: readonly WaitingChange[], tip: string): Promise<string[]> {
  const changedSince = new Map([[tip, new Set<string>()]]);
  for (const { base } of changes) {
    if (changedSince.has(base.commit)) continue;
    const listed = await tryGit(root, ['diff-tree', '-r', '-z', '--name-only', base.commit, tip]);
    changedSince.set(base.commit, new Set(splitNul(listed ?? '')));
  }
  return changes
    .filter(({ base, files }) =>
      files.every(({ path }) => changedSince.get(base.commit)?.has(posix.join(base.prefix, path))),
    )
    .map(({ commit }) => commit);
}

async function addsNothing(repository: PrivateRepository, candidate: string, tip: string): Promise<boolean> {
  // If git cannot merge them, because it is too old or they share no history, the patches are still compared.
  const merged = await mergeWithoutDrivers(repository, tip, candidate).catch(() => null);
  return merged !== null && 'tree' in merged && merged.tree === (await repository.treeOf(tip));
}

/** This finds a change even after the author has edited the same lines again. */
async function hasSamePatch(repository: PrivateRepository, candidate: string, tip: string): Promise<boolean> {
  return (await repository.tryRun(['cherry', tip, candidate, `${candidate}^`])) === `- ${candidate}`;
}
