import type { Commission } from '../core/records/commission.js';
import { lastCardOn } from '../store/cards.js';
import { latestPushOf } from '../store/pushes.js';
import type { Store } from '../store/store.js';
import { standingAttemptOf } from './standing-attempt.js';

export function mergeSubject(attempt: string): string {
  return `merge/${attempt}`;
}

/** Whether a change has passed and is not merged, or is unverified and either published or still on its card. */
export function awaitsMerge(store: Store, { id, state, terms }: Commission): boolean {
  if (terms.kind !== 'change') return false;
  if (state !== 'unverified') return state === 'passed';
  const attempt = standingAttemptOf(store, id)?.id ?? '';
  return lastCardOn(store, mergeSubject(attempt))?.state === 'open' || isPublished(store, id, attempt);
}

/** Whether an attempt's work has been published, or is about to be. */
export function isPublished(store: Store, commission: string, attempt: string | undefined): boolean {
  const push = latestPushOf(store, commission, attempt);
  return push !== null && push.state !== 'refused';
}
