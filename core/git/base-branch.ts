import type { Comparison, Relation } from '../records/base.js';
import { resolveBaseName } from './base-name.js';
import { commitOf, git, tryGit } from './git.js';
import { type RemoteBranch, trackingRef } from './remote.js';

/** Where a base stands, as it was last fetched. Reading it contacts no remote. */
export interface BaseBranch {
  /** The local branch that work is merged into. It may not exist. `HEAD` if the repository has no branch to use. */
  name: string;
  localTip: string | null;
  /** Null if there is no remote to ask. The remote may have no such branch. */
  upstream: RemoteBranch | null;
  upstreamTip: string | null;
  relation: Relation;
  /** The author's commits that the upstream never had. */
  ahead: number;
  /** The upstream's commits that the local branch lacks. */
  behind: number;
  /** What work starts from: the local tip, unless the upstream has moved on from it. */
  commit: string;
}

/**
 * `named` is a local branch, a branch of the usual remote, or `REMOTE/BRANCH`. Without it, this is the default branch.
 * Null if there is no such branch, or no commit.
 */
export async function findBase(root: string, named: string | undefined): Promise<BaseBranch | null> {
  const resolved = await resolveBaseName(root, named);
  if (!resolved) return null;
  const { name, localTip, upstream } = resolved;
  const upstreamTip = upstream && (await commitOf(root, trackingRef(upstream)));
  const base = { name, localTip, upstream, upstreamTip, ahead: 0, behind: 0 };
  if (!upstream || !upstreamTip) {
    const needsUpstream = named !== undefined && named !== name;
    return localTip && !needsUpstream ? { ...base, relation: 'local-only', commit: localTip } : null;
  }
  if (!localTip) return { ...base, relation: 'remote-only', commit: upstreamTip };
  if (localTip === upstreamTip) return { ...base, relation: 'level', commit: localTip };
  const compared = await compare(root, localTip, upstreamTip, trackingRef(upstream));
  return { ...base, ...compared, commit: compared.relation === 'ahead' ? localTip : upstreamTip };
}

/** What to fetch for a base. Unlike `findBase`, this answers for a branch that has never been fetched. */
export async function upstreamOfBase(root: string, named: string | undefined): Promise<RemoteBranch | null> {
  return (await resolveBaseName(root, named))?.upstream ?? null;
}

/** Null if the base is on no remote. */
export function comparisonOf({ upstream, relation, ahead, behind }: BaseBranch): Comparison | null {
  if (!upstream || relation === 'local-only') return null;
  return { upstream: `${upstream.remote}/${upstream.branch}`, relation, ahead, behind };
}

/** Null unless the local branch has commits of the author's that new work would start without. */
export function divergenceOf(base: BaseBranch): Comparison | null {
  return base.ahead > 0 && base.commit !== base.localTip ? comparisonOf(base) : null;
}

/** The last commit that `commit` shares with the base, here or on its upstream. Null if they share none. */
export function forkFrom(root: string, { localTip, upstreamTip }: BaseBranch, commit: string): Promise<string | null> {
  return tryGit(root, ['merge-base', commit, ...[localTip, upstreamTip].filter((tip) => tip !== null)]);
}

async function compare(
  root: string,
  localTip: string,
  upstreamTip: string,
  upstreamRef: string,
): Promise<Pick<BaseBranch, 'relation' | 'ahead' | 'behind'>> {
  const counted = await git(root, ['rev-list', '--count', '--left-right', `${localTip}...${upstreamTip}`]);
  const [onlyHere = 0, behind = 0] = counted.split('\t').map(Number);
  if (onlyHere === 0) return { relation: 'behind', ahead: 0, behind };
  // The upstream's reflog tells the author's commits from those that it has dropped, as it does for `git pull --rebase`.
  const forkPoint = await tryGit(root, ['merge-base', '--fork-point', upstreamRef, localTip]);
  const ahead = forkPoint
    ? Number(await git(root, ['rev-list', '--count', localTip, `^${upstreamTip}`, `^${forkPoint}`]))
    : onlyHere;
  if (ahead < onlyHere) return { relation: 'rewritten', ahead, behind };
  return { relation: behind === 0 ? 'ahead' : 'diverged', ahead, behind };
}
