import { git, isAncestor } from '../../core/git/git.js';
import { type RemoteAccess, runRemoteGit, trackingRef } from '../../core/git/remote.js';
import { type Push, PushRefused } from '../../core/records/push.js';
import { pushesOf } from '../../store/pushes.js';
import { uploadLfsObjects } from './lfs-upload.js';
import type { PushContext } from './push-context.js';
import { remoteFailure } from './remote-failure.js';

/** Whatever the author's settings say, only the one branch is pushed. */
const ONLY_ONE_BRANCH = ['--no-follow-tags', '--no-recurse-submodules', '--no-verify'];

/** The branch that this commission's work was pushed to before, and the commits that Steward may have left on it. */
function earlierPushes({ store }: PushContext, push: Push): { branch: string | null; commits: string[] } {
  const earlier = pushesOf(store, push.commission).filter(
    ({ n, destination }) => n < push.n && destination.headRemote === push.destination.headRemote,
  );
  const last = earlier.findLast(({ pushedAt }) => pushedAt !== null);
  // A later push that was cut off may have arrived all the same.
  const commits = earlier.flatMap(({ n, commit }) => (n >= (last?.n ?? 0) && commit ? commit : []));
  return { branch: last?.branch ?? null, commits };
}

/** Another clone's Steward numbers its branches in the same way, so a name that anyone else has used gets a number. */
export async function chooseBranch(context: PushContext, push: Push, commit: string): Promise<string> {
  const { access, attempt, forge } = context;
  const earlier = earlierPushes(context, push);
  if (earlier.branch) return earlier.branch;
  const remote = push.destination.headRemote;
  const ours = [commit, ...earlier.commits];
  const tips = await remoteTips(access, remote, `${attempt.branch}*`);
  for (let n = 1; ; n += 1) {
    const branch = `${attempt.branch}${n === 1 ? '' : `-${n}`}`;
    if (!ours.includes(tips.get(branch) ?? commit)) continue;
    const pullRequests = (await forge?.pullRequestsFrom({ remote, branch })) ?? [];
    if (pullRequests.every(({ headCommit }) => ours.includes(headCommit))) return branch;
  }
}

/** Whether the remote's branch is already at the commit, as it is after a crash that came before the record. */
export async function hasArrived({ access }: PushContext, push: Push, branch: string): Promise<boolean> {
  return (await remoteTips(access, push.destination.headRemote, branch)).get(branch) === push.commit;
}

/** Returns false, having pushed nothing, if someone else has taken the name of a branch that was to be new. */
export async function pushBranch(context: PushContext, push: Push, branch: string, commit: string): Promise<boolean> {
  const { access, commission } = context;
  const { headRemote: remote, baseRemote, baseBranch } = push.destination;
  const earlier = earlierPushes(context, push);
  const overwrites = new PushRefused(
    'refused',
    `someone else has pushed to ${branch} on ${remote}, and Steward never overwrites that. Bring their commits into your local branch, run "steward commission recheck ${commission.id}" and publish again, or go on with git`,
  );
  const tip = (await remoteTips(access, remote, branch)).get(branch) ?? null;
  const losesNothing = tip === null || earlier.commits.includes(tip) || (await isAncestor(access.root, tip, commit));
  if (tip !== null && !earlier.branch && ![commit, ...earlier.commits].includes(tip)) return false;
  if (!losesNothing) throw overwrites;

  await uploadLfsObjects(access, remote, commit, trackingRef({ remote: baseRemote, branch: baseBranch }));
  const ref = `refs/heads/${branch}`;
  const pushed = await runRemoteGit(access, [
    ...['-c', `remote.${remote}.mirror=false`, 'push', '--porcelain', ...ONLY_ONE_BRANCH],
    ...[`--force-with-lease=${ref}:${tip ?? ''}`, '--', remote, `${commit}:${ref}`],
  ]);
  if (pushed.ok) return true;
  const rejection = /^!\t.*\t(.*)$/m.exec(pushed.stdout)?.[1];
  if (!rejection) throw remoteFailure(remote, pushed.cause);
  if (rejection.includes('stale info')) {
    if (earlier.branch) throw overwrites;
    return false;
  }
  throw new PushRefused(
    'refused',
    `${remote} rejected the push to ${branch}: ${rejection} (${pushed.cause}). If that branch is protected, allow pushes and force pushes to it, or push to a fork with "git config remote.pushDefault". Then publish again`,
  );
}

async function remoteTips(access: RemoteAccess, remote: string, pattern: string): Promise<Map<string, string>> {
  // A remote may be pushed to at another address than it is fetched from.
  const pushAddress = await git(access.root, ['remote', 'get-url', '--push', '--', remote]);
  const isSame = pushAddress === (await git(access.root, ['remote', 'get-url', '--', remote]));
  const listed = await runRemoteGit(access, ['ls-remote', '--', isSame ? remote : pushAddress, `refs/heads/${pattern}`]);
  if (!listed.ok) throw remoteFailure(remote, listed.cause);
  return new Map([...listed.stdout.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, tip = '', name = '']) => [name, tip]));
}
