import { git, isAncestor } from '../../../core/git/git.js';
import { type RemoteAccess, runRemoteGit, trackingRef } from '../../../core/git/remote.js';
import { type Push, PushRefused } from '../../../core/records/push.js';
import { oneLine } from '../../../core/text/text.js';
import { pullRequestOf } from '../../../store/pull-requests.js';
import { pushesOf } from '../../../store/pushes.js';
import { uploadLfsObjects } from './lfs-upload.js';
import { dropsOthersWork } from './others-work.js';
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
  // A pull request that was found again after a restore has no push on record.
  const recovered = last ? null : pullRequestOf(store, push.commission);
  if (recovered) return { branch: recovered.headBranch, commits: [recovered.pushedCommit, ...commits] };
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
  const { access } = context;
  const { headRemote: remote, baseRemote, baseBranch } = push.destination;
  const earlier = earlierPushes(context, push);
  const overwrites = new PushRefused(
    'refused',
    `someone else has pushed to ${branch} on ${remote}, and Steward never overwrites that. While its pull request is open, "steward sweep" offers a revision that keeps their commits. Or go on with git`,
  );
  const tip = (await remoteTips(access, remote, branch)).get(branch) ?? null;
  if (tip !== null && !earlier.branch && ![commit, ...earlier.commits].includes(tip)) return false;
  const upstream = trackingRef({ remote: baseRemote, branch: baseBranch });
  if (tip !== null && !(await isAncestor(access.root, tip, commit))) {
    if (!earlier.commits.includes(tip)) throw overwrites;
    if (await dropsOthersWork(context, tip, commit, upstream))
      throw new PushRefused(
        'refused',
        `${branch} on ${remote} holds commits that someone else pushed, which this work would drop. Merge that branch into your local one, run "steward commission recheck ${push.commission}" and publish again`,
      );
  }

  await uploadLfsObjects(access, remote, commit, upstream);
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
    `${remote} rejected the push to ${branch} (${wordsOfRemote(pushed.cause) || rejection}). If that branch is protected, allow pushes and force pushes to it, or push to a fork with "git config remote.pushDefault". Then publish again`,
  );
}

/** What the remote itself said of a rejected push, without git's labels. */
function wordsOfRemote(cause: string): string {
  const [said = ''] = cause.split('error: failed to push');
  return said.includes('remote:') ? oneLine(said.replace(/\bremote:( error:)?/g, '')) : '';
}

async function remoteTips(access: RemoteAccess, remote: string, pattern: string): Promise<Map<string, string>> {
  // A remote may be pushed to at another address than it is fetched from.
  const pushAddress = await git(access.root, ['remote', 'get-url', '--push', '--', remote]);
  const isSame = pushAddress === (await git(access.root, ['remote', 'get-url', '--', remote]));
  const listed = await runRemoteGit(access, [
    'ls-remote',
    '--',
    isSame ? remote : pushAddress,
    `refs/heads/${pattern}`,
  ]);
  if (!listed.ok) throw remoteFailure(remote, listed.cause);
  return new Map(
    [...listed.stdout.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, tip = '', name = '']) => [name, tip]),
  );
}
