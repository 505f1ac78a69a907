import { type CommitChanges, holds, lacksAll } from './change-held.js';
import { type FileChanges, LOCAL_ONLY, type Range, readFileChanges } from './file-changes.js';
import { splitNul, tryGit } from './git.js';

/** Of the commits that touch the work's files, this many of the oldest and of the newest are compared. */
const MOST_COMMITS = 100;
const FEWEST_COMMITS = 5;
/** Work on many files is compared with fewer commits. */
const MOST_FILE_VERSIONS = 2000;

/** Git quotes a path with one of these, or cannot read it from a line of input. */
const UNUSUAL_PATH = /["\\\p{Cc}]/u;

interface Commit {
  hash: string;
  /** The nearest commits before it that touch the same files, or that are outside the range. */
  parents: string[];
}

/**
 * Whether the change from `work.from` to `work.to` has come onto `tip`, in whatever way, and has not been reverted. Its
 * lines may have changed since. Null if git lacks the history to tell. `top` is the repository's top folder.
 */
export async function hasLanded(top: string, work: Range, tip: string): Promise<boolean | null> {
  const [changes] = (await readFileChanges(top, [work])) ?? [];
  if (!changes) return null;
  if (changes.size === 0) return true;
  const paths = await pathsToCompare(top, changes, { from: work.from, to: tip });
  const commits = await commitsTouching(top, paths, { from: work.from, to: tip });
  if (!commits?.length) return commits && false;
  const compared = await compare(top, work, sample(commits, work, changes.size), paths);
  if (!compared) return null;

  const landedIn = new Set<string>();
  const holdsAt = (hash: string): boolean => {
    const commit = compared.get(hash);
    return commit !== undefined && holds(changes, commit);
  };
  let hasMoved = false;
  for (const { hash, parents } of commits) {
    const commit = compared.get(hash);
    const wasLanded = parents.some((parent) => landedIn.has(parent));
    // Work that undoes something is also held by every commit from before that, so some commit must bring it in.
    if (!wasLanded && !(holdsAt(hash) && !parents.every(holdsAt))) continue;
    const isGone = wasLanded && commit !== undefined && lacksAll(changes, commit);
    if (isGone) hasMoved ||= await movesAny(top, hash, changes);
    if (!isGone || hasMoved) landedIn.add(hash);
  }
  return landedIn.has(commits.at(-1)?.hash ?? '');
}

/** The work's files, under their names on the base too. Empty, for all files, if some name cannot be passed to git. */
async function pathsToCompare(top: string, changes: FileChanges, base: Range): Promise<string[]> {
  const paths = new Set([...changes.values()].flatMap(({ oldPath, newPath }) => [oldPath, newPath]));
  for (const [from, to] of await renames(top, [base.from, base.to])) if (changes.has(from)) paths.add(to);
  return [...paths].some((path) => UNUSUAL_PATH.test(path)) ? [] : [...paths];
}

async function renames(top: string, commits: readonly string[]): Promise<Map<string, string>> {
  const args = ['diff-tree', '-r', '-z', '-M', '--diff-filter=R', '--name-status', '--no-commit-id', ...commits];
  const fields = splitNul((await tryGit(top, args, LOCAL_ONLY)) ?? '');
  return new Map(fields.flatMap((from, index) => (index % 3 === 1 ? [[from, fields[index + 1] ?? '']] : [])));
}

/** A new file that is later renamed looks as if it had been taken out again. */
async function movesAny(top: string, commit: string, changes: FileChanges): Promise<boolean> {
  return [...(await renames(top, [commit])).keys()].some((path) => changes.get(path)?.status === 'added');
}

/** Parents come before their children. A side branch whose changes a merge threw away is left out. */
async function commitsTouching(top: string, paths: readonly string[], { from, to }: Range): Promise<Commit[] | null> {
  const input = `${[to, `^${from}`, '--', ...paths].join('\n')}\n`;
  const args = ['rev-list', '--topo-order', '--reverse', '--parents', '--stdin'];
  const listed = await tryGit(top, args, { ...LOCAL_ONLY, input });
  if (listed === null) return null;
  return listed.split('\n').flatMap((line) => {
    const [hash = '', ...parents] = line.split(' ');
    // A first commit, as in a history that was begun again, is compared with where the work started.
    return hash ? { hash, parents: parents.length > 0 ? parents : [from] } : [];
  });
}

/** Work lands soon after it is written, or it has just landed. */
function sample(commits: readonly Commit[], work: Range, files: number): Commit[] {
  const most = Math.min(MOST_COMMITS, Math.max(FEWEST_COMMITS, MOST_FILE_VERSIONS / files));
  return commits.filter(({ hash }, index) => index < most || index >= commits.length - most || hash === work.to);
}

async function compare(
  top: string,
  { from }: Range,
  commits: readonly Commit[],
  paths: readonly string[],
): Promise<Map<string, CommitChanges> | null> {
  const parentOf = new Map(commits.map(({ hash, parents }) => [hash, parents[0]]));
  const hashes = [...new Set(commits.flatMap(({ hash, parents }) => [hash, ...parents]))];
  const ranges = hashes.flatMap((to) => [
    { from, to },
    { from: parentOf.get(to) ?? to, to },
  ]);
  const diffs = await readFileChanges(top, ranges, paths);
  if (!diffs) return null;
  const diffAt = (index: number): FileChanges => diffs[index] ?? new Map();
  return new Map(hashes.map((hash, index) => [hash, { sinceStart: diffAt(2 * index), own: diffAt(2 * index + 1) }]));
}
