import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { tryGit } from '../../core/git/git.js';
import { fullPath, liesWithin, nearestFolderWith } from '../../core/paths.js';
import type { JobOrder } from '../../core/records/order.js';

/** The access that a job gets to the repository that contains the workspace. */
export interface RepositoryAccess {
  read: string[];
  write: string[];
  /** How the author can grant access. Set only if there is a repository and the job gets no access to it. */
  remedy: string | null;
}

const NO_ACCESS: RepositoryAccess = { read: [], write: [], remedy: null };

/**
 * A job gets the repository only if it can read every file in it. Otherwise git would treat the hidden files as
 * deleted, and commit that.
 */
export async function repositoryAccessFor({ job, reads, effects }: JobOrder, root: string): Promise<RepositoryAccess> {
  const top = nearestFolderWith(root, ['.git']);
  if (top === null) return NO_ACCESS;
  const canReadAllFiles = ['.', ...reads].some((path) => liesWithin(fullPath(root, path), top));
  if (!canReadAllFiles) {
    // Never suggest opening the whole home folder just because it is a dotfiles repository.
    if (liesWithin(top, homedir())) return NO_ACCESS;
    const remedy = `to allow it, list "${relative(root, top)}" under jobs.${job}.reads, which lets it read every file there`;
    return { ...NO_ACCESS, remedy };
  }
  const dotGit = join(top, '.git');
  const linked = statSync(dotGit).isFile() ? await linkedRepository(top) : null;
  const { folder, trees } = linked ?? { folder: dotGit, trees: [top] };
  if (!effects.includes('history.write') || !existsSync(join(folder, 'HEAD')))
    return { ...NO_ACCESS, read: [dotGit, folder] };

  // These stay read-only: a hook or setting written there would later run as the author, outside any sandbox.
  const readOnly = [...(await hookFolders(top, folder, trees)), join(folder, 'config')];
  return { ...NO_ACCESS, read: linked ? [dotGit, ...readOnly] : readOnly, write: [folder] };
}

/**
 * The common git folder of a linked worktree, and all its working trees. A job could have written the `.git` file, so
 * that folder must list this worktree too.
 */
async function linkedRepository(top: string): Promise<{ folder: string; trees: string[] } | null> {
  const commonDir = await tryGit(top, ['rev-parse', '--git-common-dir']);
  if (commonDir === null) return null;
  const folder = resolve(top, commonDir);
  const listed = (await tryGit(folder, ['worktree', 'list', '--porcelain'])) ?? '';
  const trees = listed.match(/(?<=^worktree ).+/gm) ?? [];
  return trees.some((tree) => tree === realpathSync(top)) ? { folder, trees } : null;
}

/**
 * The hook folders inside the git folder. A missing one is created, because otherwise it could not be mounted read-only
 * and the job could create it.
 */
async function hookFolders(top: string, folder: string, trees: readonly string[]): Promise<string[]> {
  const configured = (await tryGit(top, ['config', '--get-all', '--type=path', 'core.hooksPath']))?.split('\n') ?? [];
  const paths = [join(folder, 'hooks'), ...trees.flatMap((tree) => configured.map((path) => resolve(tree, path)))];
  const within = paths.filter((path) => liesWithin(folder, path));
  for (const path of within) if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
  return within;
}
