import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { splitNul } from '../../../core/git/git.js';
import type { PrivateRepository } from '../private-repository.js';
import { entryAt } from '../setup/files.js';
import { REMOVED, SUBMODULE } from './entry.js';

export function holdsFiles(top: string, folder: string): boolean {
  return (entryAt(top, folder)?.isDirectory() ?? false) && readdirSync(join(top, folder)).length > 0;
}

/** git would skip the files of a submodule, and obey the configuration of a repository that a command made there. */
export async function openSubmodules(repository: PrivateRepository, workTree: string): Promise<void> {
  const top = join(repository.scratch, workTree);
  const removals = (await repository.entries(workTree))
    .filter(({ mode, path }) => mode === SUBMODULE && holdsFiles(top, path))
    .map((entry) => ({ ...entry, mode: REMOVED }));
  await repository.stage(removals, workTree);
}

/**
 * Makes git treat each repository inside a work tree as a plain folder. Otherwise `git add` would store only the id of
 * its commit, and its files would be lost. git looks into any folder that has an entry in the index, so each gets a
 * placeholder, which the next `git add --all` removes.
 */
export async function openNestedRepositories(repository: PrivateRepository, workTree: string): Promise<void> {
  const opened = new Set<string>();
  for (;;) {
    const folders = (await nestedRepositories(repository, workTree)).filter((folder) => !opened.has(folder));
    if (folders.length === 0) return;
    for (const folder of folders) opened.add(folder);
    const object = await repository.writeBlob(Buffer.alloc(0));
    const placeholders = folders.map((folder) => ({ path: `${folder}/.steward-placeholder`, mode: '100644', object }));
    await repository.stage(placeholders, workTree);
  }
}

/** The outermost ones that git does not track or ignore. */
async function nestedRepositories(repository: PrivateRepository, workTree: string): Promise<string[]> {
  // `--killed` adds a repository that has taken the place of a tracked file.
  const listed = await repository.run(['ls-files', '-z', '--others', '--killed', '--exclude-standard'], workTree);
  return [...new Set(splitNul(listed))].filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
}
