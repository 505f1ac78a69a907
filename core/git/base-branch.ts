import type { Relation } from '../records/base.js';
import { commitOf, git, tryGit } from './git.js';
import { type RemoteBranch, remotesOf, trackingRef, upstreamOf, usualRemote } from './remote.js';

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
  const refs = await readRefs(root);
  const { name, upstream } = await resolveName(root, refs, named);
  const localTip = name === 'HEAD' ? await commitOf(root, 'HEAD') : (refs.tips.get(`refs/heads/${name}`) ?? null);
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
  return (await resolveName(root, await readRefs(root), named)).upstream;
}

interface Refs {
  remotes: string[];
  /** The local branches, by their full names. */
  tips: Map<string, string>;
  checkedOut: string | undefined;
  remoteDefault: RemoteBranch | null;
}

async function readRefs(root: string): Promise<Refs> {
  const format = '--format=%(HEAD)%09%(refname)%09%(objectname)%09%(symref)';
  const [remotes, listed] = await Promise.all([
    remotesOf(root),
    tryGit(root, ['for-each-ref', format, 'refs/heads', 'refs/remotes/*/HEAD']),
  ]);
  const rows = (listed?.split('\n') ?? []).map((line) => line.split('\t'));
  const remote = usualRemote(remotes);
  const target = rows.find(([, ref]) => ref === `refs/remotes/${remote}/HEAD`)?.[3];
  return {
    remotes,
    tips: new Map(rows.map(([, ref = '', tip = '']) => [ref, tip])),
    checkedOut: rows.find(([mark]) => mark === '*')?.[1]?.slice('refs/heads/'.length),
    remoteDefault: remote && target ? { remote, branch: target.slice(`refs/remotes/${remote}/`.length) } : null,
  };
}

async function resolveName(
  root: string,
  { remotes, tips, checkedOut, remoteDefault }: Refs,
  named: string | undefined,
): Promise<Pick<BaseBranch, 'name' | 'upstream'>> {
  const isLocal = (name: string | undefined): name is string => tips.has(`refs/heads/${name}`);
  const mainLines = (checkedOut === 'master' ? ['master', 'main'] : ['main', 'master']).filter(isLocal);
  const withUpstream = async (name: string) => ({
    name,
    upstream: remotes.length > 0 && name !== 'HEAD' ? await upstreamOf(root, name) : null,
  });
  const withLocalBranch = async (upstream: RemoteBranch) => {
    // A topic branch may track the base too, so of the branches with another name only main and master count.
    for (const name of isLocal(upstream.branch) ? [] : mainLines) {
      const tracked = await upstreamOf(root, name);
      if (tracked && trackingRef(tracked) === trackingRef(upstream)) return { name, upstream };
    }
    return { name: upstream.branch, upstream };
  };

  if (named === undefined) {
    if (!remoteDefault) return withUpstream(mainLines[0] ?? checkedOut ?? 'HEAD');
    return isLocal(remoteDefault.branch) ? withUpstream(remoteDefault.branch) : withLocalBranch(remoteDefault);
  }
  const remote = remotes.findLast((name) => named.startsWith(`${name}/`));
  if (remote === undefined || tips.has(`refs/heads/${named}`)) return withUpstream(named);
  return withLocalBranch({ remote, branch: named.slice(remote.length + 1) });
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
