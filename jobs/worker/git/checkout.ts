import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { GitConfig } from '../../../core/git/config.js';
import { usesPlainLfs } from '../../../core/git/lfs.js';
import { isInside } from '../../../core/paths.js';
import type { GitBase } from '../../../core/records/order.js';
import type { Checkout } from '../checkout-factory.js';
import type { PrivateRepository } from '../private-repository.js';
import { IDENTITY, writeGitFolder } from './git-folder.js';
import type { History } from './history.js';
import { writePack } from './pack.js';
import type { ShownFiles } from './shown-files.js';

const LFS_FILTER: GitConfig = [
  ['filter.lfs.process', 'git-lfs filter-process'],
  ['filter.lfs.required', 'true'],
];

/**
 * Makes a checkout from a work tree of the base, or of a commit on top of it. Commands expect `git log` and `git diff`
 * to work, so they get a repository with no remote, which is thrown away.
 */
export async function createCheckout(
  repository: PrivateRepository,
  history: History,
  base: GitBase,
  commit: string,
  shown: ShownFiles,
  cleaned: ReadonlySet<string>,
): Promise<Omit<Checkout, 'missingSubmodules'>> {
  const { workTree } = shown;
  const top = join(repository.scratch, workTree);
  await shown.show(commit, cleaned);

  const gitFolder = join(top, '.git');
  writeGitFolder(gitFolder, repository.source, {
    head: commit,
    refs: history.refs,
    alternates: [join(history.folder, 'objects')],
    config: [...IDENTITY, ...(usesPlainLfs(repository.source) ? LFS_FILTER : [])],
  });
  copyFileSync(repository.indexOf(workTree), join(gitFolder, 'index'));
  await writePack(repository, join(gitFolder, 'objects', 'pack'), [commit], [base.commit]);

  const cwd = join(top, base.prefix);
  if (!isInside(top, cwd)) throw new Error('the workspace’s folder has become a link out of the checkout');
  mkdirSync(cwd, { recursive: true });
  return { top, objectFolders: [history.folder], cwd, commit, tree: await repository.treeOf(commit) };
}
