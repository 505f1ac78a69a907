import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { askGit } from '../../core/git/git.js';
import { fullPath, liesWithin, nearestHolding } from '../../core/paths.js';
import type { JobOrder } from '../../core/records/order.js';

/** What a job is given of the repository that holds the workspace. */
export interface RepositoryAccess {
  read: string[];
  write: string[];
  /** Where there is a repository and the job gets none of it: how the author would allow it. */
  remedy: string | null;
}

const NONE: RepositoryAccess = { read: [], write: [], remedy: null };

/** A job has the repository only if it can see every file in it. Git would take the rest for deleted, and commit that. */
export async function repositoryFor({ job, reads, effects }: JobOrder, root: string): Promise<RepositoryAccess> {
  const top = nearestHolding(root, ['.git']);
  if (top === null) return NONE;
  if (!['.', ...reads].some((path) => liesWithin(fullPath(root, path), top))) {
    // A repository of dotfiles is no reason to open the home folder.
    if (liesWithin(top, homedir())) return NONE;
    const remedy = `to allow it, list "${relative(root, top)}" under jobs.${job}.reads, which lets it read every file there`;
    return { ...NONE, remedy };
  }
  const dotGit = join(top, '.git');
  const linked = statSync(dotGit).isFile() ? await linkedRepository(top) : null;
  const { folder, trees } = linked ?? { folder: dotGit, trees: [top] };
  if (!effects.includes('history.write') || !existsSync(join(folder, 'HEAD')))
    return { ...NONE, read: [dotGit, folder] };

  // A hook or a setting written there would later run as the author, outside any sandbox.
  const guarded = [...(await hookFolders(top, folder, trees)), join(folder, 'config')];
  return { ...NONE, read: linked ? [dotGit, ...guarded] : guarded, write: [folder] };
}

/** Git's own folder for a linked worktree, and all its working trees. A job could have written the pointer, so it must point back. */
async function linkedRepository(top: string): Promise<{ folder: string; trees: string[] } | null> {
  const named = await askGit(top, ['rev-parse', '--git-common-dir']);
  if (named === null) return null;
  const folder = resolve(top, named);
  const listed = (await askGit(folder, ['worktree', 'list', '--porcelain'])) ?? '';
  const trees = listed.match(/(?<=^worktree ).+/gm) ?? [];
  return trees.some((tree) => tree === realpathSync(top)) ? { folder, trees } : null;
}

/** Those within git's own folder. A missing one is made: it could not be mounted read-only, and the job could make it. */
async function hookFolders(top: string, folder: string, trees: readonly string[]): Promise<string[]> {
  const chosen = (await askGit(top, ['config', '--get-all', '--type=path', 'core.hooksPath']))?.split('\n') ?? [];
  const paths = [join(folder, 'hooks'), ...trees.flatMap((tree) => chosen.map((path) => resolve(tree, path)))];
  const within = paths.filter((path) => liesWithin(folder, path));
  for (const path of within) if (!lstatSync(path, { throwIfNoEntry: false })) mkdirSync(path, { recursive: true });
  return within;
}
