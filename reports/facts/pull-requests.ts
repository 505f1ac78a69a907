import { type EventOf, eventsOf } from '../../core/records/event.js';
import type { PullRequest } from '../../core/records/pull-request.js';
import { type WaitingPullRequest, waitingPullRequests } from '../../decisions/pull-requests/waiting.js';
import { getCommission } from '../../store/commissions.js';
import { pullRequestOf } from '../../store/pull-requests.js';
import type { Store } from '../../store/store.js';
import type { Span } from './span.js';

export interface PullRequestFacts {
  /** Empty for a past day. */
  waiting: WaitingPullRequest[];
  /** The last time in the span that each was merged, closed or reopened. */
  moved: { event: EventOf<'pull-request.moved'>; pullRequest: PullRequest; title: string }[];
}

export function gatherPullRequestFacts(store: Store, { events, isCurrent }: Span): PullRequestFacts {
  const latest = new Map(eventsOf(events, 'pull-request.moved').map((event) => [event.commission, event]));
  return {
    waiting: isCurrent ? waitingPullRequests(store) : [],
    moved: [...latest.values()].flatMap((event) => {
      const pullRequest = pullRequestOf(store, event.commission);
      return pullRequest ? { event, pullRequest, title: getCommission(store, event.commission).title } : [];
    }),
  };
}

/** Whether the latest work of a commission is in an open pull request, which is then the news about it. */
export function isInPullRequest({ waiting }: PullRequestFacts, id: string): boolean {
  return waiting.some(({ commission, isLatestWork }) => commission.id === id && isLatestWork);
}
