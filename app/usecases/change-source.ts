import { parsePatch, type StructuredPatchHunk } from 'diff';
import type { ChangedFile, FileVersion } from '../../core/diff/changed-file.js';
import { StewardError } from '../../core/errors.js';
import { listChangedFiles, SHOW_EVERYTHING } from '../../core/git/changed-files.js';
import { commitOf } from '../../core/git/git.js';
import { ObjectReader } from '../../core/git/object-reader.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { whatLands } from '../../orchestrator/merge/what-lands.js';
import type { Store } from '../../store/store.js';

/** Where a change is read from: git, or the files that are kept for a workspace without it. */
export interface ChangeSource {
  files: ChangedFile[];
  /** The other commissions' attempts that are part of the change. */
  brings: CommissionAttempt[];
  contentsOf(versions: readonly FileVersion[]): Promise<Map<string, Buffer>>;
  hunksBetween(before: FileVersion, after: FileVersion): Promise<StructuredPatchHunk[]>;
}

export async function gitChange(store: Store, attempt: CommissionAttempt, commit: string): Promise<ChangeSource> {
  const { root } = store.workspace;
  const [reader, found] = await Promise.all([ObjectReader.open(root), commitOf(root, commit)]);
  if (!found) throw new StewardError('not-found', `Its commit, ${commit.slice(0, 10)}, is not in the repository.`);
  const landing = await whatLands(store, attempt, commit);
  return {
    files: await listChangedFiles(reader, landing),
    brings: landing.brings,
    contentsOf: (versions) => reader.contentsOf(versions.map(({ object }) => object)),
    async hunksBetween(before, after) {
      const flags = ['--text', '--unified=3', '--no-color', ...SHOW_EVERYTHING];
      const patch = await reader.run(['diff', ...flags, before.object, after.object]);
      return parsePatch(`${patch}\n`).flatMap(({ hunks }) => hunks);
    },
  };
}
