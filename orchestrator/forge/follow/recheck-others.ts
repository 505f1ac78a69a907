import { commitOf, isAncestor } from '../../../core/git/git.js';
import type { Progress } from '../../../core/progress.js';
import { candidateOf } from '../../../core/records/attempt.js';
import { feedbackOf } from '../../../core/records/feedback.js';
import { standingAttemptOf } from '../../../decisions/standing-attempt.js';
import { followedPullRequest } from '../../../store/pull-request-readings.js';
import type { OpenWorkspace } from '../../runtime/context.js';
import { readPullRequests } from './follow.js';

/**
 * The commit that someone else has pushed to a commission's pull request, if a recheck should judge that and not the
 * local branch. It does not if that would leave out work that is only here.
 */
export async function othersCommitToRecheck(
  opened: OpenWorkspace,
  id: string,
  progress: Progress,
  signal: AbortSignal,
): Promise<{ commit?: string; warning?: string }> {
  const { store, workspace } = opened;
  const known = followedPullRequest(store, id);
  if (known?.state !== 'open') return {};
  await readPullRequests(opened, [known], progress, signal);
  const { reading, attempt, headRemote, headBranch } = followedPullRequest(store, id) ?? known;
  const theirs = feedbackOf(reading?.feedback ?? [], 'commits')[0]?.name;
  const work = standingAttemptOf(store, id);
  if (!theirs || !work) return {};

  const judged = candidateOf(work)?.commit;
  const tip = (work.branch && (await commitOf(workspace.root, `refs/heads/${work.branch}`))) || judged;
  const isAllPushed = tip === judged && (work.id === attempt || judged === work.order.revision?.othersCommit);
  if (isAllPushed) return { commit: theirs };
  if (tip && (await isAncestor(workspace.root, theirs, tip))) return {};
  return {
    warning: `Its pull request has someone else’s commits, which its branch here lacks. Merge ${headRemote}/${headBranch} into that and recheck it, or revise it.`,
  };
}
