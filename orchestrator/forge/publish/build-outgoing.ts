import { fetchBranch } from '../../../core/git/fetch-branch.js';
import { commitOf, git, tryGit } from '../../../core/git/git.js';
import { trackingRef } from '../../../core/git/remote.js';
import { candidateOf } from '../../../core/records/attempt.js';
import type { Commission } from '../../../core/records/commission.js';
import type { CommissionOrder } from '../../../core/records/order.js';
import { testsOf } from '../../../core/records/proof.js';
import { type Destination, type Push, PushRefused } from '../../../core/records/push.js';
import { someOf } from '../../../core/text/words.js';
import { dependenciesOf } from '../../../decisions/dependencies.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { recheck } from '../../../jobs/worker/checks/recheck.js';
import { localFolders } from '../../../jobs/worker/folders.js';
import { sandboxModeFor } from '../../../jobs/worker/git/confined.js';
import { copyToWorkspace, withPrivateRepository } from '../../dispatch/base.js';
import { sandboxForOthers } from '../../dispatch/others-commits.js';
import { refuseIfForbidden } from '../../merge/build.js';
import { checkMerged, refuseUnlessPassed } from '../../merge/check.js';
import { orderForMerge } from '../../merge/current-order.js';
import { signCommits } from '../../merge/sign.js';
import { onTopOfOthers } from './others-work.js';
import type { PushContext } from './push-context.js';
import { unmergedDependencies } from './push-offer.js';
import { reapply } from './reapply.js';
import { remoteFailure } from './remote-failure.js';

/**
 * The commit to push. It is the judged one, unless that would take along commits that the upstream lacks: the author's
 * unpushed ones, or ones that the upstream has dropped.
 */
export async function buildOutgoing(context: PushContext, push: Push): Promise<{ commit: string; reapplied: boolean }> {
  const { store, workspace, config, attempt, candidate, base, signal } = context;
  const { root } = workspace;
  const name = `${push.destination.baseRemote}/${push.destination.baseBranch}`;
  const upstream = await fetchUpstream(context, push.destination);
  const order = orderForMerge(store, config, attempt);
  if (attempt.order.revision?.othersCommit) order.sandbox = sandboxForOthers(order.sandbox);

  const own = await commitsOfWork(context, upstream, []);
  const reapplied = (await listCommits(root, [candidate, `^${upstream}`])).some((commit) => !own.includes(commit));
  const commit = reapplied ? await applyToUpstream(context, order, upstream, name) : candidate;
  const forkPoint = await git(root, ['merge-base', upstream, commit]);
  if (forkPoint === commit) throw new PushRefused('refused', `${name} already has this change`);
  await refuseIfForbidden(store, workspace, order, base.branch, forkPoint, commit);

  if ((await git(root, ['rev-parse', `${commit}^{tree}`])) !== candidateOf(attempt)?.tree) {
    const fixed = (attempt.verdict && testsOf(attempt.verdict)?.fixed) ?? [];
    const checks = await checkMerged(order, { tip: upstream, merged: commit }, fixed, (...run) =>
      recheck(...run, localFolders(workspace), store.clock, signal),
    );
    signal.throwIfAborted();
    refuseUnlessPassed({ checks, forced: push.forced, branch: name }, 'publish');
  }
  const outgoing = await onTopOfOthers(context, commit, forkPoint);
  if (push.unsigned) return { commit: outgoing, reapplied };

  const theirs = attempt.order.revision?.othersCommit;
  const signed = await signCommits(workspace, outgoing, theirs ? [upstream, theirs] : [upstream], signal);
  if (signed.ok) return { commit: signed.tip, reapplied };
  throw new PushRefused(
    'unsigned',
    `it could not be signed: ${signed.cause}. Unlock your key and publish again, or add --unsigned to go without`,
  );
}

async function fetchUpstream({ access }: PushContext, destination: Destination): Promise<string> {
  const upstream = { remote: destination.baseRemote, branch: destination.baseBranch };
  const { result, cause } = await fetchBranch(access, upstream);
  if (result === 'failed') throw remoteFailure(upstream.remote, cause ?? '');
  const tip = result === 'fetched' && (await commitOf(access.root, trackingRef(upstream)));
  if (tip) return tip;
  throw new PushRefused(
    'unfinished',
    `${upstream.remote} has no branch ${upstream.branch}, which this work is built on. Push that yourself, and publish again`,
  );
}

async function applyToUpstream(
  context: PushContext,
  order: CommissionOrder,
  upstream: string,
  name: string,
): Promise<string> {
  const { workspace, base } = context;
  const commits = await commitsOfWork(context, upstream, ['--no-merges']);
  return withPrivateRepository(workspace, async (repository) => {
    const applied = await reapply(repository, commits, upstream, {
      branch: base.branch,
      sandbox: sandboxModeFor(order),
    });
    if ('conflicts' in applied)
      throw new PushRefused(
        'failed',
        `it is built on commits that ${name} does not have, and without them it conflicts in ${someOf(applied.conflicts, 5)}. If they are yours, push them and publish again`,
      );
    if (applied.tip !== upstream) await copyToWorkspace(workspace, repository, applied.tip, [upstream]);
    return applied.tip;
  });
}

/** The commits of the change and of the unmerged work that it depends on, oldest first. */
async function commitsOfWork(context: PushContext, upstream: string, options: readonly string[]): Promise<string[]> {
  const { store, workspace, commission, base } = context;
  const depth = (work: Commission): number => dependenciesOf(store, work).length;
  const dependencies = unmergedDependencies(store, commission).toSorted((a, b) => depth(a) - depth(b));
  const localTip = await tryGit(workspace.root, ['rev-parse', '--verify', '--quiet', `refs/heads/${base.branch}`]);
  const commits: string[] = [];
  for (const attempt of [...dependencies.map(({ id }) => standingAttemptOf(store, id)), context.attempt]) {
    const candidate = candidateOf(attempt)?.commit;
    if (!candidate || attempt?.order.base.kind !== 'git') continue;
    const others = [attempt.order.base.commit, upstream, localTip ?? upstream].map((commit) => `^${commit}`);
    commits.push(...(await listCommits(workspace.root, [...options, candidate, ...others])));
  }
  return commits;
}

async function listCommits(root: string, revisions: readonly string[]): Promise<string[]> {
  return (await git(root, ['rev-list', '--topo-order', '--reverse', ...revisions, '--'])).split('\n').filter(Boolean);
}
