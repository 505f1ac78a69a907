import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultBranch, findRepository, git } from '../../core/git/git.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { makeScratch } from '../../core/scratch.js';
import type { Workspace } from '../../core/workspace.js';
import { PrivateRepository } from '../../jobs/worker/private-repository.js';

export type Base = CommissionOrder['base'];

/** The base that work would start from now. A repository with no commit yet counts as a plain folder. */
export async function currentBase(root: string): Promise<Base> {
  const repository = await findRepository(root);
  const branch = repository && (await defaultBranch(root));
  if (!repository || !branch) return { kind: 'folder' };
  return { kind: 'git', branch: branch.name, commit: branch.commit, prefix: repository.prefix };
}

export async function withPrivateRepository<Result>(
  workspace: Workspace,
  use: (repository: PrivateRepository) => Promise<Result>,
): Promise<Result> {
  const scratch = makeScratch(workspace.scratch);
  try {
    const repository = new PrivateRepository(scratch.path);
    await repository.cloneShared((await findRepository(workspace.root))?.top ?? workspace.root);
    return await use(repository);
  } finally {
    await scratch.remove();
  }
}

/** A commit in the workspace's repository that holds `tip` and all of `candidates`. Null if they conflict. */
export function combineCommits(
  workspace: Workspace,
  tip: string,
  candidates: readonly string[],
  at: number,
): Promise<string | null> {
  return withPrivateRepository(workspace, async (repository) => {
    let commit = tip;
    for (const candidate of candidates) {
      if (await repository.contains(commit, candidate)) continue;
      if (await repository.contains(candidate, commit)) {
        commit = candidate;
        continue;
      }
      const merged = await repository.merge(commit, candidate);
      if ('conflicts' in merged) return null;
      commit = await repository.commit(
        merged.tree,
        [commit, candidate],
        'Bring in work that a commission depends on\n',
        at,
      );
    }
    if (commit !== tip && !candidates.includes(commit))
      await copyToWorkspace(workspace, repository, commit, [tip, ...candidates]);
    return commit;
  });
}

/** Copies a commit's objects into the workspace's repository, without changing any branch there. */
export async function copyToWorkspace(
  workspace: Workspace,
  repository: PrivateRepository,
  commit: string,
  have: readonly string[],
): Promise<void> {
  const bundle = join(repository.folder, 'home.bundle');
  writeFileSync(bundle, await repository.bundle(commit, have, 'the combined work'));
  await git(workspace.root, ['bundle', 'unbundle', bundle]);
}

/** A git bundle of the base, for a worker whose clone has only the commits in `have`. */
export function bundleBase(workspace: Workspace, commit: string, have: readonly string[]): Promise<Buffer> {
  return withPrivateRepository(workspace, (repository) =>
    repository.bundle(commit, have, 'the history that the worker’s clone lacks'),
  );
}
