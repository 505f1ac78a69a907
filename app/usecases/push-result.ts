import { type ErrorCode, StewardError } from '../../core/errors.js';
import type { Push, PushFault } from '../../core/records/push.js';
import { localStamp } from '../../core/time/calendar.js';
import type { OpenWorkspace } from '../../orchestrator/runtime/context.js';
import { prose } from '../../reports/render/markdown.js';
import { allEvents } from '../../store/events.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import { pushesOf } from '../../store/pushes.js';
import type { OperationResult } from './merge.js';

const ERROR_CODE_BY_FAULT: Record<PushFault['kind'], ErrorCode> = {
  failed: 'failed',
  refused: 'refused',
  unfinished: 'unavailable',
  unsigned: 'unavailable',
};

/** What the author is told about a push that has ended, or must wait. */
export function pushResult({ store, config }: OpenWorkspace, push: Push): OperationResult {
  const { commission: id, state, fault, retryAt, branch, commit, destination } = push;
  const failure = (code: ErrorCode, message: string): OperationResult => ({
    said: '',
    fault: new StewardError(code, message),
  });
  if (state === 'refused' && fault)
    return failure(ERROR_CODE_BY_FAULT[fault.kind], `${id} was not published: ${fault.cause}.`);
  if (state !== 'published') {
    const waits = fault && retryAt;
    if (!waits)
      return failure('unavailable', `${id} is not published yet, because of "steward stop". Run "steward resume".`);
    return failure(
      'unavailable',
      `${id} is not published yet: ${fault.cause}. It goes on by itself from ${localStamp(retryAt, config.timezone)}, under "steward up" or in the next night or tick. "steward commission publish ${id}" tries at once.`,
    );
  }
  const pullRequest = pullRequestOf(store, id);
  const earlier = pushesOf(store, id).findLast((other) => other.n < push.n && other.state === 'published');
  const wasFound = allEvents(store, 'pull-request.found').some(({ commission }) => commission === id);
  const isUpdate = wasFound || earlier?.destination.whyNoForge === null;
  const where = `${branch} on ${destination.headRemote}`;
  const said = prose(
    earlier?.commit === commit
      ? `${where} already has the work of ${id}.`
      : `Pushed ${id} to ${where}, at ${commit?.slice(0, 10)}.`,
    push.reapplied &&
      `It was built on commits that ${destination.baseRemote}/${destination.baseBranch} does not have, so its change was applied without them.`,
    push.unsigned && 'It is not signed.',
    pullRequest
      ? `${isUpdate ? `Pull request ${pullRequest.number} is up to date` : `Opened pull request ${pullRequest.number}`}: ${pullRequest.url}`
      : `No pull request was opened. ${destination.whyNoForge}`,
  );
  return { said, fault: null };
}
