import type { Commission } from '../../core/records/commission.js';
import type { FollowedPullRequest } from '../../core/records/pull-request-reading.js';
import { commissionsIn } from '../../store/commissions.js';
import { followedPullRequest } from '../../store/pull-request-readings.js';
import type { Store } from '../../store/store.js';
import { dependenciesOf } from '../dependencies.js';

/** The open pull requests that must be merged before a commission starts, because their work is unverified. */
export function pullRequestsHolding(store: Store, commission: Commission): FollowedPullRequest[] {
  return dependenciesOf(store, commission).flatMap(({ id, state }) => {
    const pullRequest = state === 'unverified' ? followedPullRequest(store, id) : null;
    return pullRequest?.state === 'open' ? pullRequest : [];
  });
}

/** The queued commissions that cannot start until the pull request of commission `id` is merged. */
export function heldByPullRequestOf(store: Store, id: string): string[] {
  return commissionsIn(store, ['queued'])
    .filter((queued) => pullRequestsHolding(store, queued).some(({ commission }) => commission === id))
    .map((queued) => queued.id);
}
