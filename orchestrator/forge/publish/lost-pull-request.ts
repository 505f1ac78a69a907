import { logCommits } from '../../../core/git/branch-commits.js';
import { git, tryGit } from '../../../core/git/git.js';
import { trackingRef } from '../../../core/git/remote.js';
import type { Push } from '../../../core/records/push.js';
import { readTrailers, stewardIdOf } from '../../../core/records/trailers.js';
import { attemptsOf } from '../../../store/attempts.js';
import { allEvents, record } from '../../../store/events.js';
import { pullRequestOf, savePullRequest } from '../../../store/pull-requests.js';
import type { PushContext } from './push-context.js';

/**
 * A restored store may not know that a commission was published after its backup. If this clone has pushed the
 * commission's work to a branch that has a pull request, this records that pull request, so that no second is opened.
 */
export async function recoverLostPullRequest(context: PushContext, { commission, destination }: Push): Promise<void> {
  const { store, forge, attempt } = context;
  if (!forge || pullRequestOf(store, commission) || allEvents(store, 'store.restored').length === 0) return;
  const { baseRemote, baseBranch, headRemote } = destination;
  for (const branch of await remoteBranchesOf(context, headRemote)) {
    const pushed = await lastPushFromHere(context, trackingRef({ remote: headRemote, branch }));
    if (!pushed) continue;
    const [found] = await forge.pullRequestsFrom({ remote: headRemote, branch });
    if (found?.baseBranch !== baseBranch) continue;
    const attempts = attemptsOf(store, commission);
    const made = attempts.find(({ order }) => pushed.stewardIds.includes(stewardIdOf(order))) ?? attempts[0] ?? attempt;
    const place = { baseRemote, baseBranch, headRemote, headBranch: branch, number: found.number, url: found.url };
    const push = { attempt: made.id, pushedCommit: pushed.commit, pushedAt: store.clock.now() };
    return store.write(() => {
      // It is recorded as open even if it has ended, so that its end is followed up like any other.
      savePullRequest(store, { ...place, ...push, commission, state: 'open', checks: null });
      record(store, { type: 'pull-request.found', commission, url: found.url });
    });
  }
}

/** The remote's branches, as last seen, that have the name of the work's branch with any number at the end, or none. */
async function remoteBranchesOf({ workspace, attempt }: PushContext, remote: string): Promise<string[]> {
  if (!attempt.branch) return [];
  const pattern = trackingRef({ remote, branch: `${attempt.branch.replace(/-\d+$/, '')}*` });
  const refs = await git(workspace.root, ['for-each-ref', '--format=%(refname)', pattern]);
  const prefix = trackingRef({ remote, branch: '' });
  return refs.split('\n').flatMap((ref) => (ref === '' ? [] : ref.slice(prefix.length)));
}

/**
 * The last commit of this commission that went from here to a branch. Another clone's Steward has the same names and
 * numbers, so only git's log of this clone's own pushes can tell.
 */
async function lastPushFromHere(
  { workspace, commission }: PushContext,
  ref: string,
): Promise<{ commit: string; stewardIds: string[] } | null> {
  const log = await tryGit(workspace.root, ['log', '--walk-reflogs', '--format=%H %gs', ref, '--']);
  for (const [, commit = ''] of (log ?? '').matchAll(/^(\w+) update by push$/gm)) {
    const [logged] = await logCommits(workspace.root, [commit], ['--max-count=1']);
    const { commissions, stewardIds } = readTrailers(logged?.message ?? '');
    if (commissions.includes(commission.id)) return { commit, stewardIds };
  }
  return null;
}
