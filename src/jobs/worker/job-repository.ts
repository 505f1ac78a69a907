import { existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { askGit } from '../../core/git.js';
import { fullPath, liesWithin, nearestHolding } from '../../core/paths.js';
import type { JobOrder } from '../../core/records/order.js';

/** What a job is given of the repository that holds the workspace. */
export interface RepositoryAccess {
  read: string[];
  write: string[];
  /** Where there is a repository and the job gets none of it: how the author would allow it. */
  remedy: string | null;
}

/** A job has the repository only if it can see every file in it. Git would take the rest for deleted, and commit that. */
export async function repositoryFor({ job, reads, effects }: JobOrder, root: string): Promise<RepositoryAccess> {
  const top = nearestHolding(root, ['.git']);
  if (top === null || !['.', ...reads].some((path) => liesWithin(fullPath(root, path), top))) {
    const remedy = top && `to allow it, list "${relative(root, top)}" under jobs.${job}.reads`;
    return { read: [], write: [], remedy };
  }
  const dotGit = join(top, '.git');
  // In a linked worktree or a submodule, it is a file that names the real folders.
  const isPointer = statSync(dotGit).isFile();
  const named = isPointer ? await askGit(top, ['rev-parse', '--git-common-dir']) : null;
  const folder = resolve(top, named ?? dotGit);
  if (!effects.includes('history.write')) return { read: [dotGit, folder], write: [], remedy: null };
  if (!existsSync(join(folder, 'HEAD'))) return { read: [dotGit], write: [], remedy: null };

  // A hook or a setting written there would later run as the author, outside any sandbox.
  const guarded = [...(await hookFolders(top, folder)), join(folder, 'config')];
  return { read: isPointer ? [dotGit, ...guarded] : guarded, write: [folder], remedy: null };
}

/** Those within git's own folder. A missing one is made: it could not be mounted read-only, and the job could make it. */
async function hookFolders(top: string, folder: string): Promise<string[]> {
  const chosen = await askGit(top, ['config', '--local', '--type=path', 'core.hooksPath']);
  const paths = [join(folder, 'hooks'), ...(chosen ? [resolve(top, chosen)] : [])];
  const within = paths.filter((path) => liesWithin(folder, path));
  for (const path of within) if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
  return within;
}
