import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, readBlob, splitNul } from '../../../core/git/git.js';
import { LIMITS } from '../../../core/limits.js';
import { type Filter, filterError } from './filter.js';
import { isMostlyIn } from './readable.js';

const MOST_SAMPLES = 10;

/**
 * Throws unless the filter does in the sandbox what it did to one of the author's own files. A script that cannot find
 * its key there may pass text through and still exit 0.
 */
export async function tryOnAuthorsFile(filter: Filter, top: string): Promise<void> {
  const pathspec = `:(attr:filter=${filter.name.replace(/[^\w-]/g, '\\$&')})`;
  const edited = new Set(splitNul(await git(top, ['diff-files', '--name-only', '-z', '--', pathspec])));
  const samples = splitNul(await git(top, ['ls-files', '-z', '--', pathspec])).filter((path) => {
    const stats = lstatSync(join(top, path), { throwIfNoEntry: false });
    return !edited.has(path) && stats?.isFile() && stats.size <= LIMITS.editedBytes;
  });
  for (const path of samples.slice(0, MOST_SAMPLES)) {
    const content = readFileSync(join(top, path));
    const stored = await readBlob(top, `:0:${path}`);
    if (isMostlyIn(content, stored)) continue;
    if (isMostlyIn(content, await filter.smudge(path, stored))) return;
    if ((await filter.clean(path, content)).equals(stored)) return;
    throw filterError(
      path,
      filter.name,
      'which gives another result in the sandbox. Name the files that it needs in its command',
    );
  }
}
