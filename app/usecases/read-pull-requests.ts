import { StewardError } from '../../core/errors.js';
import type { Progress } from '../../core/progress.js';
import { readPullRequests } from '../../orchestrator/forge/follow/follow.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { followedPullRequests } from '../../store/pull-request-readings.js';
import type { OperationResult } from './merge.js';

/** Reads the open pull requests now, so that the author learns at once whether their login works. */
export async function readPullRequestsNow(
  opened: OpenWorkspace,
  progress: Progress,
  signal: AbortSignal,
): Promise<OperationResult> {
  await readPullRequests(opened, followedPullRequests(opened.store), progress, signal);
  const fault = followedPullRequests(opened.store).find((each) => each.fault !== null)?.fault;
  if (!fault)
    return { said: 'Your pull requests have been read. "steward status" says whom each waits on.', fault: null };
  return { said: '', fault: new StewardError('unavailable', `A pull request still cannot be read. ${fault}`) };
}
