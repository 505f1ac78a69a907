import { isPending, type Push } from '../../../core/records/push.js';
import type { CommissionDetails, CommissionWithAttempts } from '../../usecases/details.js';

/** A commission's state in a list. */
export function sayState({ state, pullRequest }: CommissionWithAttempts): string {
  return pullRequest?.state === 'open' ? `${state} (pull request ${pullRequest.number})` : state;
}

export function publishingFields({ pullRequest, pushes }: CommissionDetails): [string, string | null][] {
  const checks = pullRequest?.checks ? `, checks ${pullRequest.checks}` : '';
  return [
    ['Pull request', pullRequest && `${pullRequest.url} (${pullRequest.state}${checks})`],
    ['Publish', pushes.map(sayPush).join('\n')],
  ];
}

function sayPush(push: Push): string {
  const { attempt, branch, commit, destination, fault, ruling, clause } = push;
  let status = `pushed to ${branch} on ${destination.headRemote} at ${commit?.slice(0, 10)}`;
  if (isPending(push)) status = fault ? `waiting: ${fault.cause}` : 'pending';
  else if (fault) status = `not published: ${fault.cause}`;
  const how = `${push.forced ? ', by force' : ''}${push.unsigned ? ', unsigned' : ''}`;
  return `${attempt}: ${status}${how} (${ruling ?? `the clause "${clause}"`})`;
}
