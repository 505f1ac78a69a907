import { appendFileSync, mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { StewardError } from '../../../core/errors.js';
import { MERGE_DRIVER } from '../../../core/git/config.js';
import { splitNul } from '../../../core/git/git.js';
import type { ProcessResult } from '../../../core/process/run.js';
import type { SandboxMode } from '../../../core/records/order.js';
import { sayEnding, succeeded } from '../../../core/records/receipt.js';
import { clip, oneLine } from '../../../core/text/text.js';
import type { PrivateRepository } from '../private-repository.js';
import { prepareAuthorCommands } from './author-commands.js';
import { runConfined } from './confined.js';

/** In `markedTree`, a text file that conflicts has both sides, between conflict markers. */
export type Merged = { tree: string } | { conflicts: string[]; markedTree: string };

const MERGE_TREE = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z'];

/**
 * The tree that merging two commits gives, or the files in which they conflict. It follows the `merge` attributes of
 * `ours`. A file that needs one of the author's merge drivers counts as a conflict.
 */
export async function mergeWithoutDrivers(
  repository: PrivateRepository,
  ours: string,
  theirs: string,
): Promise<Merged> {
  // git reads attributes only from a work tree.
  const workTree = basename(mkdtempSync(join(repository.scratch, 'merge-')));
  const { attributesFiles } = await repository.outline(ours);
  await repository.stage(attributesFiles, workTree);
  if (attributesFiles.length > 0) await repository.run(['checkout-index', '--all'], workTree);
  return parseMerge(await repository.runForResult([...MERGE_TREE, ours, theirs], workTree));
}

/** The same, with the author's merge drivers. They run in the sandbox, with the scripts of the author's `branch`. */
export async function mergeCommits(
  repository: PrivateRepository,
  ours: string,
  theirs: string,
  { branch, sandbox }: { branch: string; sandbox: SandboxMode },
): Promise<Merged> {
  const merged = await mergeWithoutDrivers(repository, ours, theirs);
  const drivers = repository.source.config.filter(([key]) => MERGE_DRIVER.test(key));
  if ('tree' in merged || drivers.length === 0) return merged;

  const access = await prepareAuthorCommands(repository, branch, drivers, { alternates: repository.objectFolders() });
  const result = await runConfined(sandbox, 'exec git "$@"', [...MERGE_TREE, ours, theirs], access);
  if (result.ending.kind === 'not-started') return merged;
  appendFileSync(join(repository.folder, 'objects', 'info', 'alternates'), `${join(access.cwd, '.git', 'objects')}\n`);
  return parseMerge(result);
}

function parseMerge({ ending, stdout, stderr }: ProcessResult): Merged {
  // A driver's own output comes before git's.
  const [tree, ...conflicts] = splitNul(stdout.replace(/^[^\0]*\n/, ''));
  if (tree) return succeeded(ending) ? { tree } : { conflicts, markedTree: tree };
  const cause = clip(oneLine(stderr), 200) || `it ${sayEnding(ending)}`;
  throw new StewardError('git-failed', `git merge-tree, which needs git 2.38, failed: ${cause}`);
}
