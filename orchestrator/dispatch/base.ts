import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, StewardError } from '../../core/errors.js';
import { comparisonOf, findBase } from '../../core/git/base-branch.js';
import { readRepositoryDetails } from '../../core/git/config.js';
import { commitOf, findRepository, git, tryGit } from '../../core/git/git.js';
import { sayMissingBase } from '../../core/git/missing-base.js';
import { readGitSettings } from '../../core/git/settings.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Identity } from '../../core/records/identity.js';
import type { CommissionOrder, GitBase, GitSettings, SandboxMode } from '../../core/records/order.js';
import { assistedBy } from '../../core/records/trailers.js';
import { makeScratch } from '../../core/scratch.js';
import { asSentence } from '../../core/text/words.js';
import { bundlePath, CONFIG_FILE, type Workspace } from '../../core/workspace.js';
import { mergeCommits } from '../../jobs/worker/git/merge.js';
import { readSource } from '../../jobs/worker/git/source.js';
import { PrivateRepository } from '../../jobs/worker/private-repository.js';

export type Base = CommissionOrder['base'];

/**
 * The base that work would start from now. `named` is a commission's own base, or else the one in steward.yaml. A
 * repository with no commit yet counts as a plain folder. Throws `no-base` if there is no branch of that name.
 */
export async function currentBase(root: string, named: string | undefined): Promise<Base> {
  const repository = await findRepository(root);
  const found = repository && (await findBase(root, named));
  if (!repository || !found) {
    const cause = repository && (await whyNoBase(root, named));
    if (cause) throw new StewardError('no-base', cause);
    return { kind: 'folder' };
  }
  const isRemotesBranch = named !== undefined && named !== found.name;
  const fromUpstream = found.commit === found.localTip ? null : comparisonOf(found);
  return {
    kind: 'git',
    branch: found.name,
    ...(isRemotesBranch && { named }),
    commit: found.commit,
    ...(fromUpstream && { fromUpstream }),
    prefix: repository.prefix,
  };
}

/** What is wrong with a base's name, in sentences. Null if there is such a branch, or no commit at all. */
export async function whyNoBase(root: string, named: string | undefined): Promise<string | null> {
  if (named === undefined || !(await findRepository(root))) return null;
  if ((await findBase(root, named)) || !(await findBase(root, undefined))) return null;
  return `${asSentence(await sayMissingBase(root, named))} Correct "base" in ${CONFIG_FILE}, or the commission’s --base.`;
}

/** For callers that carry on without a base, because its absence is reported elsewhere. */
export function nullIfNoBase(error: unknown): null {
  if (codeOf(error) === 'no-base') return null;
  throw error;
}

/** `tip`, for work that someone began at an earlier commit of that base. */
export async function baseAtFork(root: string, { fromUpstream, ...tip }: GitBase, commit: string): Promise<GitBase> {
  const lacking = fromUpstream && (await tryGit(root, ['rev-list', '--count', `refs/heads/${tip.branch}..${commit}`]));
  if (!fromUpstream || lacking === '0') return { ...tip, commit };
  return { ...tip, commit, fromUpstream: { ...fromUpstream, behind: Number(lacking) } };
}

/** The name by which `findBase` and `currentBase` find the base of earlier work again. */
export function nameOfBase({ named, branch }: GitBase): string {
  return named ?? branch;
}

/** What an order carries, so that a worker on another machine commits as the author's git would. */
export async function gitSettingsFor(root: string, base: Base): Promise<{ gitSettings?: GitSettings }> {
  return base.kind === 'git' ? { gitSettings: await readGitSettings(await readRepositoryDetails(root)) } : {};
}

/** The start of an attempt that continues from an earlier attempt's files. Null if they were not kept. */
export async function startAfter(
  workspace: Workspace,
  { id, order, outcome }: CommissionAttempt,
): Promise<Pick<CommissionOrder, 'base' | 'carried' | 'carriedAttempt' | 'cleaned' | 'revision'> | null> {
  const start = { base: order.base, ...(order.revision && { revision: order.revision }) };
  if (order.base.kind === 'folder')
    return existsSync(bundlePath(workspace, id)) ? { ...start, carried: null, carriedAttempt: id } : null;
  const { candidate, cleaned } = outcome?.changes ?? {};
  if (!candidate || !(await commitOf(workspace.root, candidate.commit))) return null;
  return { ...start, carried: candidate.commit, ...(cleaned && { cleaned }) };
}

export async function withPrivateRepository<Result>(
  workspace: Workspace,
  use: (repository: PrivateRepository) => Promise<Result>,
  settings?: GitSettings,
): Promise<Result> {
  const scratch = makeScratch(workspace.scratch);
  try {
    return await use(new PrivateRepository(scratch.path, await readSource(workspace.root, settings)));
  } finally {
    await scratch.remove();
  }
}

/** A commit in the workspace's repository that holds `tip` and all of `candidates`. Null if they conflict. */
export function combineCommits(
  workspace: Workspace,
  { commit: tip, branch }: GitBase,
  candidates: readonly string[],
  sandbox: SandboxMode,
  at: number,
  author?: Identity,
): Promise<string | null> {
  return withPrivateRepository(workspace, async (repository) => {
    let commit = tip;
    for (const candidate of candidates) {
      if (await repository.contains(commit, candidate)) continue;
      if (await repository.contains(candidate, commit)) {
        commit = candidate;
        continue;
      }
      // A model may have written the candidate.
      const drivers = { branch, sandbox: sandbox === 'off' ? sandbox : 'required' } as const;
      const merged = await mergeCommits(repository, commit, candidate, drivers);
      if ('conflicts' in merged) return null;
      commit = await repository.commit(
        merged.tree,
        [commit, candidate],
        `Bring in work that a commission depends on\n\n${assistedBy([])}`,
        at,
        author,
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
