import type { Fetch } from '../records/base.js';
import { type RemoteAccess, type RemoteBranch, runRemoteGit, trackingRef } from './remote.js';

/** Whatever the author's settings say, only the one ref is written. An empty refmap sets their refspecs aside. */
const ONLY_ONE_REF = [
  '--refmap=',
  '--no-tags',
  '--no-prune',
  '--no-prune-tags',
  '--no-recurse-submodules',
  '--no-write-fetch-head',
];

/** Fetches one branch into its remote-tracking ref. */
export async function fetchBranch(access: RemoteAccess, { remote, branch }: RemoteBranch): Promise<Fetch> {
  const refspec = `+refs/heads/${branch}:${trackingRef({ remote, branch })}`;
  const args = ['fetch', '--quiet', ...ONLY_ONE_REF, '--', remote, refspec];
  let fetched = await runRemoteGit(access, args);
  // The author's editor may have been fetching the same branch.
  if (!fetched.ok && fetched.cause.includes('cannot lock ref')) fetched = await runRemoteGit(access, args);
  if (fetched.ok) return { remote, branch, result: 'fetched', cause: null };
  if (fetched.cause.includes("couldn't find remote ref"))
    return { remote, branch, result: 'missing', cause: null, defaultBranch: await defaultBranchOf(access, remote) };
  return { remote, branch, result: 'failed', cause: fetched.cause.replace(/^(fatal|error): /, '') };
}

async function defaultBranchOf(access: RemoteAccess, remote: string): Promise<string | undefined> {
  const { stdout } = await runRemoteGit(access, ['ls-remote', '--symref', '--', remote, 'HEAD']);
  return /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(stdout)?.[1];
}
