import { commitOf } from '../../core/git/git.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import { candidateOf } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { feedbackOf } from '../../core/records/feedback.js';
import type { GitBase, SandboxMode } from '../../core/records/order.js';
import { mergeCommits } from '../../jobs/worker/git/merge.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import type { Store } from '../../store/store.js';
import { copyToWorkspace, withPrivateRepository } from './base.js';
import { unpublishedFeedback } from './feedback-material.js';

interface WithOthers {
  commit: string;
  /** The newest of their commits that it holds. */
  othersCommit?: string | undefined;
  /** True if unpublished work conflicted with their commits, and was left out. */
  areFilesLost?: boolean;
}

/** Other people's code never runs outside the sandbox, unless the author has turned that off. */
export function sandboxForOthers(sandbox: SandboxMode): 'off' | 'required' {
  return sandbox === 'off' ? sandbox : 'required';
}

/** Adds what someone else has pushed to the pull request to `commit`, which holds the work of `work`. */
export async function withOthersCommits(
  store: Store,
  commission: Commission,
  work: CommissionAttempt,
  { commit, base, sandbox }: { commit: string; base: GitBase; sandbox: SandboxMode },
): Promise<WithOthers> {
  const { workspace } = store;
  const held = work.order.revision?.othersCommit;
  const theirs = feedbackOf(unpublishedFeedback(store, commission), 'commits').at(-1)?.name;
  const pushed = pullRequestOf(store, commission.id);
  if (!theirs || theirs === held || !pushed || !(await commitOf(workspace.root, theirs)))
    return { commit, othersCommit: held };
  const isPublished = work.id === pushed.attempt;
  if (isPublished && commit === candidateOf(work)?.commit) return { commit: theirs, othersCommit: theirs };

  return withPrivateRepository(workspace, async (repository) => {
    const at = store.clock.now();
    const shared = (!isPublished && held) || pushed.pushedCommit;
    const ours = await repository.commit(`${commit}^{tree}`, [shared], 'The unpublished work\n', at);
    const drivers = { branch: base.branch, sandbox: sandboxForOthers(sandbox) };
    const merged = await mergeCommits(repository, ours, theirs, drivers);
    if ('conflicts' in merged) return { commit: theirs, othersCommit: theirs, areFilesLost: true };
    const both = await repository.commit(merged.tree, [commit, theirs], 'Bring in the pull request’s commits\n', at);
    await copyToWorkspace(workspace, repository, both, [commit, theirs]);
    return { commit: both, othersCommit: theirs };
  });
}
