import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultBranch, findRepository, git } from '../../core/git/git.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { makeScratch } from '../../core/scratch.js';
import type { Workspace } from '../../core/workspace.js';
import { PrivateRepository } from '../../jobs/worker/private-repository.js';

export type Base = CommissionOrder['base'];

/** Where work would start from now. A repository with no commit yet is only a folder. */
export async function currentBase(root: string): Promise<Base> {
  const repository = await findRepository(root);
  const branch = repository && (await defaultBranch(root));
  if (!repository || !branch) return { kind: 'folder' };
  return { kind: 'git', branch: branch.name, commit: branch.commit, prefix: repository.prefix };
}

export async function privately<Result>(
  workspace: Workspace,
  use: (repository: PrivateRepository) => Promise<Result>,
): Promise<Result> {
  const scratch = makeScratch(workspace.scratch);
  try {
    const repository = new PrivateRepository(scratch.path);
    await repository.borrowFrom((await findRepository(workspace.root))?.top ?? workspace.root);
    return await use(repository);
  } finally {
    await scratch.remove();
  }
}

/** A commit in the workspace's repository that holds `tip` and all of `candidates`. Null if they conflict. */
export function combine(
  workspace: Workspace,
  tip: string,
  candidates: readonly string[],
  at: number,
): Promise<string | null> {
  return privately(workspace, async (repository) => {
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
      await bringHome(workspace, repository, commit, [tip, ...candidates]);
    return commit;
  });
}

/** Copies a commit's objects into the workspace's repository. No branch there is touched. */
export async function bringHome(
  workspace: Workspace,
  repository: PrivateRepository,
  commit: string,
  have: readonly string[],
): Promise<void> {
  const bundle = join(repository.folder, 'home.bundle');
  writeFileSync(bundle, await repository.bundle(commit, have, 'the combined work'));
  await git(workspace.root, ['bundle', 'unbundle', bundle]);
}

/** The base, for a worker whose clone has only `have`. */
export function bundleBase(workspace: Workspace, commit: string, have: readonly string[]): Promise<Buffer> {
  return privately(workspace, (repository) =>
    repository.bundle(commit, have, 'the history that the worker’s clone lacks'),
  );
}
