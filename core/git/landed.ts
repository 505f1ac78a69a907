import { type LoggedCommit, logCommits, subjectOf } from './branch-commits.js';
import { git, splitNul, tryGit } from './git.js';

/** The work is compared on a sample of its files, with the base's commits that touch those. */
const MAX_FILES = 50;
const MAX_COMMITS = 200;
/** With no lines of context, a patch is the same whatever has changed around it. */
const PATCH = ['-U0', '--no-renames', '--no-ext-diff', '--no-textconv', '--no-color'];
/** A file's name is no pattern, and a partial clone must not fetch what it lacks. */
const LOCAL = { env: { GIT_LITERAL_PATHSPECS: '1', GIT_ALLOW_PROTOCOL: 'none' } };

/**
 * Whether a branch's work is on `base` although its commits are not: it was squashed, rebased or picked, or it changes
 * nothing. Null if git lacks the history to tell. `top` is the repository's top folder.
 */
export async function hasLanded(
  top: string,
  tip: string,
  commits: readonly LoggedCommit[],
  base: string,
): Promise<boolean | null> {
  const fork = await tryGit(top, ['merge-base', base, tip]);
  if (fork === null) return null;
  const changed = splitNul(await git(top, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', fork, tip]));
  if (changed.length === 0) return true;
  const paths = ['--', ...changed.slice(0, MAX_FILES)];
  if ((await git(top, ['diff-tree', '-r', '--name-only', base, tip, ...paths], LOCAL)) === '') return true;

  // The oldest are kept, because work lands soon after it is written or not at all.
  const touching = await git(top, ['rev-list', '--no-merges', `${fork}..${base}`, ...paths], LOCAL);
  const candidates = touching.split('\n').filter(Boolean).slice(-MAX_COMMITS);
  if (candidates.length === 0) return false;
  const onBase = await logCommits(top, candidates, ['--no-walk']);
  // A rebase keeps a commit's date and subject, and a forge's squash lists the subjects, even where there was a conflict.
  const isOnBase = (commit: LoggedCommit): boolean =>
    onBase.some(
      (other) =>
        (other.authoredAt === commit.authoredAt && subjectOf(other) === subjectOf(commit)) ||
        other.message.split('\n').includes(`* ${subjectOf(commit)}`) ||
        subjectOf(other).startsWith(`${subjectOf(commit)} (#`),
    );
  if (commits.every(isOnBase)) return true;

  const landed = await patchIds(top, candidates, paths);
  const squashed = await patchIds(top, [`${tip} ${fork}`], paths);
  const picked = await patchIds(
    top,
    commits.map(({ hash }) => hash),
    paths,
  );
  if (!landed || !squashed || !picked) return null;
  return [squashed, picked].some((ids) => ids.length > 0 && ids.every((id) => landed.includes(id)));
}

/** Each of `changes` is a commit, alone or with the commit to compare it with. Null if git lacks the files. */
async function patchIds(top: string, changes: readonly string[], paths: readonly string[]): Promise<string[] | null> {
  const input = `${changes.join('\n')}\n`;
  const patches = await tryGit(top, ['diff-tree', '--stdin', '-r', '-p', ...PATCH, ...paths], { ...LOCAL, input });
  if (patches === null) return null;
  const ids = await git(top, ['patch-id', '--stable'], { input: `${patches}\n` });
  return ids.split('\n').flatMap((line) => line.split(' ', 1)[0] || []);
}
