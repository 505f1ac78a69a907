import type { SandboxMode } from '../../../core/records/order.js';
import { mergeCommits } from '../../../jobs/worker/git/merge.js';
import type { PrivateRepository } from '../../../jobs/worker/private-repository.js';

const IDENTITY_FIELDS = {
  GIT_AUTHOR_NAME: '%an',
  GIT_AUTHOR_EMAIL: '%ae',
  GIT_AUTHOR_DATE: '%ad',
  GIT_COMMITTER_NAME: '%cn',
  GIT_COMMITTER_EMAIL: '%ce',
  GIT_COMMITTER_DATE: '%cd',
};

/** Writes commits with the message, the names and the dates of `original`, so that a repeat gives the same hashes. */
export async function commitWriterLike(
  repository: PrivateRepository,
  original: string,
): Promise<(tree: string, parents: readonly string[]) => Promise<string>> {
  const format = [...Object.values(IDENTITY_FIELDS), '%B'].join('%x00');
  const fields = (await repository.run(['log', '-1', '--date=raw', `--format=${format}`, original])).split('\0');
  const env = Object.fromEntries(Object.keys(IDENTITY_FIELDS).map((name, index) => [name, fields[index]]));
  const options = { input: fields.at(-1) ?? '', env };
  return (tree, parents) =>
    repository.run(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], undefined, options);
}

/** Applies each commit's change to `tip`, without the history under it. */
export async function reapply(
  repository: PrivateRepository,
  commits: readonly string[],
  tip: string,
  drivers: { branch: string; sandbox: SandboxMode },
): Promise<{ tip: string } | { conflicts: string[] }> {
  let head = tip;
  for (const commit of commits) {
    const writeCommit = await commitWriterLike(repository, commit);
    // With the commit's own parent under the tip's files, git merges only this one change.
    const merged = await mergeCommits(repository, await writeCommit(`${head}^{tree}`, [`${commit}^`]), commit, drivers);
    if ('conflicts' in merged) return merged;
    if (merged.tree !== (await repository.treeOf(head))) head = await writeCommit(merged.tree, [head]);
  }
  return { tip: head };
}
