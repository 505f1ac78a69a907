import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { splitNul } from '../../../core/git/git.js';
import { objectId, type SandboxMode } from '../../../core/records/order.js';
import type { PrivateRepository } from '../private-repository.js';
import { runConfined } from './confined.js';
import { nestedRepositories } from './nested.js';

/** Prints the commit of a repository that has no uncommitted change, if that commit came from its remote. */
const PRINT_PUBLISHED_COMMIT =
  'test -z "$(git status --porcelain)" && test -n "$(git for-each-ref --contains HEAD refs/remotes)" && git rev-parse HEAD';

/** Stages the submodules that the work has added to `.gitmodules`. Throws if one would point to a commit that is lost. */
export async function stageNewSubmodules(
  repository: PrivateRepository,
  workTree: string,
  sandbox: SandboxMode,
): Promise<void> {
  const top = join(repository.scratch, workTree);
  const file = join(top, '.gitmodules');
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const listed = await repository.tryRun(['config', '-z', '--file', file, '--get-regexp', '^submodule\\..*\\.path$']);
  const declared = splitNul(listed ?? '').map((entry) => entry.replace(/^.*\n|\/$/g, ''));
  for (const path of await nestedRepositories(repository, workTree)) {
    if (!declared.includes(path)) continue;
    // The work wrote that repository's configuration, which can name programs.
    const access = { cwd: join(top, path), read: [top], write: [] };
    const { stdout } = await runConfined(sandbox, PRINT_PUBLISHED_COMMIT, [], access);
    const commit = objectId.safeParse(stdout.trim());
    if (!commit.success)
      throw new StewardError(
        'refused',
        `it adds the submodule ${path} with files or a commit that its remote does not have, so they would be lost`,
      );
    await repository.stage([{ path, mode: '160000', object: commit.data }], workTree);
  }
}
