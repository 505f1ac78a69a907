import { commitOf, tryGit } from './git.js';
import { type RemoteBranch, remotesOf, trackingRef, upstreamOf, usualRemote } from './remote.js';

interface Branches {
  name: string;
  upstream: RemoteBranch | null;
}

/** git would read these as a pattern, a revision or an option, and not as one branch. */
const NOT_A_BRANCH = /^-|^$|[\s\p{Cc}~^:?*[\\]|\.\.|@\{|\/\/|\/(HEAD)?$/u;

/** The local branch and the remote's branch that a base's name stands for. Null if no branch can have that name. */
export async function resolveBaseName(
  root: string,
  named: string | undefined,
): Promise<(Branches & { localTip: string | null }) | null> {
  if (named !== undefined && NOT_A_BRANCH.test(named)) return null;
  const refs = await readRefs(root);
  const { name, upstream } = await (named === undefined ? defaultIn(root, refs) : namedIn(root, refs, named));
  const localTip = name === 'HEAD' ? await commitOf(root, 'HEAD') : (refs.tips.get(`refs/heads/${name}`) ?? null);
  return { name, upstream, localTip };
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
  const remote = usualRemote(remotes) ?? 'origin';
  const target = rows.find(([, ref]) => ref === `refs/remotes/${remote}/HEAD`)?.[3];
  return {
    remotes,
    tips: new Map(rows.map(([, ref = '', tip = '']) => [ref, tip])),
    checkedOut: rows.find(([mark]) => mark === '*')?.[1]?.slice('refs/heads/'.length),
    remoteDefault: target ? { remote, branch: target.slice(`refs/remotes/${remote}/`.length) } : null,
  };
}

function isLocal({ tips }: Refs, name: string): boolean {
  return tips.has(`refs/heads/${name}`);
}

function mainOrMaster(refs: Refs): string | undefined {
  return (refs.checkedOut === 'master' ? ['master'] : ['main', 'master']).find((name) => isLocal(refs, name));
}

/** The remote's default branch if it is here, else main or master, else the remote's, else whatever is checked out. */
async function defaultIn(root: string, refs: Refs): Promise<Branches> {
  const { remoteDefault, checkedOut } = refs;
  const name = remoteDefault && isLocal(refs, remoteDefault.branch) ? remoteDefault.branch : mainOrMaster(refs);
  return withUpstream(root, refs, name ?? remoteDefault?.branch ?? checkedOut ?? 'HEAD');
}

async function namedIn(root: string, refs: Refs, named: string): Promise<Branches> {
  const remote = refs.remotes.findLast((name) => named.startsWith(`${name}/`));
  if (remote === undefined || isLocal(refs, named)) return withUpstream(root, refs, named);
  const upstream = { remote, branch: named.slice(remote.length + 1) };
  // A topic branch may track it too, so of the branches with another name only main and master count.
  const main = isLocal(refs, upstream.branch) ? undefined : mainOrMaster(refs);
  const tracked = main && (await upstreamOf(root, refs.remotes, main));
  return { name: main && tracked && trackingRef(tracked) === trackingRef(upstream) ? main : upstream.branch, upstream };
}

async function withUpstream(root: string, refs: Refs, name: string): Promise<Branches> {
  const tracked = refs.remotes.length > 0 && name !== 'HEAD' ? await upstreamOf(root, refs.remotes, name) : null;
  // `git switch -c topic origin/main` makes topic track main, whose commits are no newer version of topic's.
  const isTopic = tracked !== null && isLocal(refs, tracked.branch);
  return { name, upstream: isTopic ? { ...tracked, branch: name } : tracked };
}
