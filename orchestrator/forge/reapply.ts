import type { SandboxMode } from '../../core/records/order.js';
import { mergeCommits } from '../../jobs/worker/git/merge.js';
import type { PrivateRepository } from '../../jobs/worker/private-repository.js';

const IDENTITY_FIELDS = {
  GIT_AUTHOR_NAME: '%an',
  GIT_AUTHOR_EMAIL: '%ae',
  GIT_AUTHOR_DATE: '%ad',
  GIT_COMMITTER_NAME: '%cn',
  GIT_COMMITTER_EMAIL: '%ce',
  GIT_COMMITTER_DATE: '%cd',
};

/**
 * Applies each commit's change to `tip`, without the history under it. The copies keep their dates, so a repeat gives
 * the same hashes.
 */
export async function reapply(
  repository: PrivateRepository,
  commits: readonly string[],
  tip: string,
  drivers: { branch: string; sandbox: SandboxMode },
): Promise<{ tip: string } | { conflicts: string[] }> {
  let head = tip;
  for (const commit of commits) {
    const format = [...Object.values(IDENTITY_FIELDS), '%B'].join('%x00');
    const fields = (await repository.run(['log', '-1', '--date=raw', `--format=${format}`, commit])).split('\0');
    const env = Object.fromEntries(Object.keys(IDENTITY_FIELDS).map((name, index) => [name, fields[index]]));
    const commitTree = (tree: string, parent: string): Promise<string> =>
      repository.run(['commit-tree', tree, '-p', parent], undefined, { input: fields.at(-1) ?? '', env });

    // With the commit's own parent under the tip's files, git merges only this one change.
    const merged = await mergeCommits(repository, await commitTree(`${head}^{tree}`, `${commit}^`), commit, drivers);
    if ('conflicts' in merged) return merged;
    if (merged.tree !== (await repository.treeOf(head))) head = await commitTree(merged.tree, head);
  }
  return { tip: head };
}
