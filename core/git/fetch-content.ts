import type { BaseBranch } from './base-branch.js';
import { configValue, isTrue, readRepositoryDetails } from './config.js';
import { tryGit } from './git.js';
import { usesPlainLfs } from './lfs.js';
import { type RemoteAccess, runRemoteGit } from './remote.js';

/**
 * A fetch leaves out LFS content, and a partial clone's files. A pull would download them, and work that starts from the
 * upstream needs them too. Returns why that failed, or null.
 */
export async function fetchContent(access: RemoteAccess, base: BaseBranch): Promise<string | null> {
  const { upstream, localTip, commit } = base;
  if (!upstream || commit === localTip) return null;
  const details = await readRepositoryDetails(access.root);
  const { config } = details;
  if (isTrue(configValue(config, `remote.${upstream.remote}.promisor`))) {
    // To count the changed lines, git downloads the changed files in one request.
    const compared = await runRemoteGit(access, ['diff-tree', '-r', '--shortstat', localTip ?? 'HEAD', commit]);
    if (!compared.ok) return compared.cause;
  }
  const skipsLfs = config.some(([key, value]) => key.startsWith('filter.lfs.') && value.includes('--skip'));
  if (!usesPlainLfs(details) || skipsLfs || !(await hasLfsFiles(access.root, commit))) return null;
  const fetched = await runRemoteGit(access, ['lfs', 'fetch', '--', upstream.remote, commit]);
  return fetched.ok ? null : fetched.cause;
}

async function hasLfsFiles(root: string, commit: string): Promise<boolean> {
  const search = ['grep', '--quiet', '--fixed-strings', 'filter=lfs', commit, '--', ':(top,glob)**/.gitattributes'];
  return (await tryGit(root, search)) !== null;
}
