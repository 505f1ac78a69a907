import { type LoggedCommit, logCommits, subjectOf } from './branch-commits.js';
import { LOCAL_ONLY, type Range } from './file-changes.js';
import { git, splitNul } from './git.js';

const MAX_FILES = 50;
const MAX_COMMITS = 200;

/**
 * Whether commits on `base` that touch the same files name each of a branch's `commits`. That is no proof that the work
 * landed as it is, but it shows that the branch was not forgotten.
 */
export async function isNamedOnBase(
  top: string,
  { from, to }: Range,
  commits: readonly LoggedCommit[],
  base: string,
): Promise<boolean> {
  const changed = splitNul(await git(top, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]));
  const args = ['rev-list', '--no-merges', `${from}..${base}`, '--', ...changed.slice(0, MAX_FILES)];
  // The oldest are kept, because work lands soon after it is written or not at all.
  const touching = (await git(top, args, LOCAL_ONLY)).split('\n').filter(Boolean).slice(-MAX_COMMITS);
  if (touching.length === 0) return false;
  const onBase = await logCommits(top, touching, ['--no-walk']);
  // A rebase keeps a commit's date and subject, and a forge's squash lists the subjects, even where there was a conflict.
  return commits.every((commit) =>
    onBase.some(
      (other) =>
        (other.authoredAt === commit.authoredAt && subjectOf(other) === subjectOf(commit)) ||
        other.message.split('\n').includes(`* ${subjectOf(commit)}`) ||
        subjectOf(other).startsWith(`${subjectOf(commit)} (#`),
    ),
  );
}
