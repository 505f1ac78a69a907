import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { GitConfig } from '../../../core/git/config.js';
import { commitOf } from '../../../core/git/git.js';
import { filesNamedBy } from '../../../core/git/named-paths.js';
import { liesWithin } from '../../../core/paths.js';
import { toolchainPaths } from '../../../core/sandbox/toolchains.js';
import type { PrivateRepository } from '../private-repository.js';
import type { Access } from './confined.js';
import { writeGitFolder } from './git-folder.js';
import type { SourceRepository } from './source.js';
import { writeWorkTree } from './work-tree.js';

/** Settings that hold addresses or credentials, or that describe the author's own git folder. */
const WITHHELD_KEYS =
  /^(core|extensions|include|includeif|remote|branch|submodule|url|http|credential|sendemail|index)\./;

/** The folders in a git folder that belong to git or to Steward, and never to a filter. */
const RESERVED_FOLDERS = /^(objects|refs|reftable|logs|info|hooks|modules|worktrees|lfs|steward.*)$/;

/**
 * Makes a repository in which the author's filter or merge driver can run, and that no work can see. It holds the files
 * of the author's own branch, so a script in the repository is always the author's version. The commands can also read
 * the files that they name, and the filter's own folder in `.git`, which is where git-crypt keeps its key.
 */
export async function prepareAuthorCommands(
  repository: PrivateRepository,
  branch: string,
  commands: GitConfig,
  { filter, alternates = [] }: { filter?: string; alternates?: string[] },
): Promise<Access> {
  const { source, scratch } = repository;
  const { top } = source;
  const commit = (await commitOf(top, `refs/heads/${branch}`)) ?? (await commitOf(top, 'HEAD')) ?? '';
  const cwd = mkdtempSync(join(scratch, 'author-'));
  await writeWorkTree(repository, relative(scratch, cwd), commit);
  const otherSettings = source.config.filter(([key]) => !WITHHELD_KEYS.test(key) && !key.startsWith('filter.'));
  writeGitFolder(join(cwd, '.git'), source, {
    head: 'ref: refs/heads/none',
    refs: [],
    alternates,
    config: [...otherSettings, ...commands],
  });

  const named = commands.flatMap(([, command]) => filesNamedBy(command, top));
  const ownFolders = filter === undefined ? [] : foldersOfFilter(source, filter);
  const environments = named.map((path) => dirname(dirname(path))).filter(isPythonEnvironment);
  const interpreters = toolchainPaths({ PATH: environments.map((path) => join(path, 'bin')).join(':') });
  for (const path of [...environments, ...named])
    if (liesWithin(top, path)) linkIfAbsent(path, join(cwd, relative(top, path)));
  for (const path of ownFolders) linkIfAbsent(path, join(cwd, '.git', basename(path)));
  return { cwd, read: [...named, ...environments, ...interpreters, ...ownFolders, ...alternates], write: [cwd] };
}

/** `nbstripout --install` names the Python of its environment, which is of no use without the packages beside it. */
function isPythonEnvironment(folder: string): boolean {
  return ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(folder, name)));
}

/** The filters `git-crypt` and `git-crypt-KEY` both have the folder `git-crypt`. */
function foldersOfFilter({ gitFolder, commonFolder }: SourceRepository, filter: string): string[] {
  return [...new Set([gitFolder, commonFolder])].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => `${filter}-`.startsWith(`${name}-`) && !RESERVED_FOLDERS.test(name))
      .map((name) => join(folder, name))
      .filter((path) => existsSync(`${path}/`)),
  );
}

function linkIfAbsent(target: string, path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })) return;
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}
