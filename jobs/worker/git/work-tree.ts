import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { joinNul, splitNul } from '../../../core/git/git.js';
import { someOf } from '../../../core/text/words.js';
import type { PrivateRepository } from '../private-repository.js';
import { openNestedRepositories } from './nested.js';
import { isPartialClone, mayLackFiles } from './source.js';

/** Gives a folder a commit's files, as git stores them: no filter is applied. */
export async function writeWorkTree(repository: PrivateRepository, workTree: string, commit: string): Promise<void> {
  const missing = isPartialClone(repository.source) ? await missingObjects(repository, commit) : new Set<string>();
  if (missing.size === 0) {
    await repository.run(['read-tree', '--reset', '-u', commit], workTree);
    return;
  }
  if (!mayLackFiles(repository.source))
    throw new StewardError(
      'unavailable',
      `your partial clone has not downloaded all the files of ${commit.slice(0, 10)}. Check that commit out once`,
    );
  await repository.run(['read-tree', commit], workTree);
  const entries = await repository.entries(workTree);
  const pathsWhere = (isMissing: boolean): string =>
    joinNul(entries.filter(({ object }) => missing.has(object) === isMissing).map(({ path }) => path));
  await repository.run(['update-index', '--skip-worktree', '-z', '--stdin'], workTree, { input: pathsWhere(true) });
  await repository.run(['checkout-index', '-u', '-z', '--stdin'], workTree, { input: pathsWhere(false) });
}

async function missingObjects(repository: PrivateRepository, commit: string): Promise<Set<string>> {
  const listed = await repository.run(['rev-list', '--objects', '--no-walk', '--missing=print', '--quiet', commit]);
  return new Set(listed.match(/(?<=^\?)\w+/gm));
}

/** The tree of everything in a work tree that git does not ignore. No filter is applied. */
export async function snapshot(repository: PrivateRepository, workTree: string): Promise<string> {
  if (isPartialClone(repository.source)) await refuseWritesToMissingFiles(repository, workTree);
  await openNestedRepositories(repository, workTree);
  await repository.run(['add', '--all'], workTree);
  return repository.writeTree(workTree);
}

/** `git add` would skip them without a word. */
async function refuseWritesToMissingFiles(repository: PrivateRepository, workTree: string): Promise<void> {
  const written = splitNul(await repository.run(['ls-files', '-z', '-t'], workTree))
    .flatMap((entry) => (entry.startsWith('S ') ? entry.slice(2) : []))
    .filter((path) => lstatSync(join(repository.scratch, workTree, path), { throwIfNoEntry: false }));
  if (written.length > 0)
    throw new StewardError(
      'refused',
      `it wrote ${someOf(written, 5)}, which your partial clone has not downloaded. Add that to your sparse checkout`,
    );
}

/** The files that git ignores in a work tree. A folder that is ignored as a whole is listed once, with a final slash. */
export async function ignoredPaths(repository: PrivateRepository, workTree: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory', '--no-empty-directory'];
  return splitNul(await repository.run(args, workTree));
}
