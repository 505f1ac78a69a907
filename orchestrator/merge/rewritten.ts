import type { Workspace } from '../../core/workspace.js';
import { mergeWithoutDrivers } from '../../jobs/worker/git/merge.js';
import type { PrivateRepository } from '../../jobs/worker/private-repository.js';
import { withPrivateRepository } from '../dispatch/base.js';

/** The candidates whose changes the author has put on a branch as other commits: squashed, rebased or cherry-picked. */
export async function mergedByRewriting(
  workspace: Workspace,
  candidates: readonly string[],
  tip: string,
): Promise<Set<string>> {
  const merged = new Set<string>();
  if (candidates.length === 0) return merged;
  return withPrivateRepository(workspace, async (repository) => {
    for (const candidate of candidates) {
      if (!(await hasChangedSameFiles(repository, candidate, tip))) continue;
      if (await addsNothing(repository, candidate, tip)) {
        // The work that it depends on was squashed with it.
        for (const commit of (await repository.run(['rev-list', candidate, `^${tip}`])).split('\n')) merged.add(commit);
      } else if (await hasSamePatch(repository, candidate, tip)) merged.add(candidate);
    }
    return merged;
  });
}

/** A quick test that most waiting changes fail. */
async function hasChangedSameFiles(repository: PrivateRepository, candidate: string, tip: string): Promise<boolean> {
  const parent = `${candidate}^`;
  if (await repository.contains(parent, tip)) return false;
  const changedOnBranch = new Set((await repository.differences(parent, tip)).map(({ path }) => path));
  return (await repository.differences(parent, candidate)).every(({ path }) => changedOnBranch.has(path));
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
