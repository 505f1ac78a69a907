/** When a commission cannot be cancelled or retried. These change nothing, so a page can ask them what to offer. */

import { StewardError } from '../core/errors.js';
import { type Commission, PENDING_STATES } from '../core/records/commission.js';
import { whyStale } from '../core/records/freshness.js';
import { getItem } from '../store/items.js';
import { mergesOf } from '../store/merges.js';
import { pullRequestOf } from '../store/pull-requests.js';
import type { Store } from '../store/store.js';
import { freshnessOf } from '../store/waiting-changes.js';
import { refuseIfPlanned } from './plans/rerun.js';
import { standingAttemptOf } from './standing-attempt.js';

export function refuseUnlessCancellable(store: Store, { id, state }: Commission): void {
  // Published work may have no card on which to decline it.
  const isPublished = pullRequestOf(store, id)?.state === 'open' && state !== 'merged' && state !== 'cancelled';
  if (!PENDING_STATES.includes(state) && !isPublished)
    throw new StewardError('refused', `${id} has ended already: it is ${state}.`);
}

export function refuseUnlessRetryable(store: Store, commission: Commission): void {
  const { id, item, origin, state } = commission;
  if (origin === 'trial')
    throw new StewardError('refused', `${id} is a cell of a trial, and a second try would bias the result.`);
  // A change that passed and no longer merges has to be done again.
  const freshness = freshnessOf(store, standingAttemptOf(store, id)?.id ?? '');
  const isStale = mergesOf(store, id).at(-1)?.state === 'refused' || whyStale(freshness) !== null;
  if (state === 'running' || state === 'merged')
    throw new StewardError('refused', `${id} is ${state}, so there is nothing to retry.`);
  if (state === 'passed' && !isStale)
    throw new StewardError(
      'refused',
      `${id} has passed, so there is nothing to retry. To have it changed, run "steward commission revise ${id} --note TEXT".`,
    );
  const itemState = getItem(store, item).state;
  if (itemState !== 'open')
    throw new StewardError('usage', `${item} is ${itemState}. Open it first, with "steward item reopen ${item}".`);
  refuseIfPlanned(store, commission);
}
