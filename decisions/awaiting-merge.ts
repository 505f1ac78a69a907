import type { Commission } from '../core/records/commission.js';
import { attemptsOf } from '../store/attempts.js';
import { lastCardOn } from '../store/cards.js';
import type { Store } from '../store/store.js';

export function mergeSubject(attempt: string): string {
  return `merge/${attempt}`;
}

/** Whether a change has passed and is not merged, or is unverified and its card is still open. */
export function awaitsMerge(store: Store, { id, state, terms }: Commission): boolean {
  if (terms.kind !== 'change') return false;
  if (state !== 'unverified') return state === 'passed';
  return lastCardOn(store, mergeSubject(attemptsOf(store, id).at(-1)?.id ?? ''))?.state === 'open';
}
