import type { Commission } from '../core/records/commission.js';
import { lastCardOn } from '../store/cards.js';
import type { Store } from '../store/store.js';
import { standingAttemptOf } from './standing-attempt.js';

export function mergeSubject(attempt: string): string {
  return `merge/${attempt}`;
}

/** Whether a change has passed and is not merged, or is unverified and its card is still open. */
export function awaitsMerge(store: Store, { id, state, terms }: Commission): boolean {
  if (terms.kind !== 'change') return false;
  if (state !== 'unverified') return state === 'passed';
  return lastCardOn(store, mergeSubject(standingAttemptOf(store, id)?.id ?? ''))?.state === 'open';
}
