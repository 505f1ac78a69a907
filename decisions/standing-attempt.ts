/** Which attempt and which terms count for a commission that the author has sent back. */

import type { CommissionAttempt } from '../core/records/attempt.js';
import type { Commission } from '../core/records/commission.js';
import { standingAttempt } from '../core/records/standing-attempt.js';
import { attemptsOf } from '../store/attempts.js';
import { getCommission, setCarryOver, setTerms } from '../store/commissions.js';
import type { Store } from '../store/store.js';

export function standingAttemptOf(store: Store, commission: string): CommissionAttempt | undefined {
  return standingAttempt(getCommission(store, commission), attemptsOf(store, commission));
}

/** Puts back what a revision replaced, so that `retry` does the work afresh as it was ordered. */
export function endRevision(store: Store, commission: string): void {
  const { terms, carryOver } = getCommission(store, commission);
  const { revising, ...rest } = carryOver;
  if (!revising) return;
  // A cap that was doubled for the revision stays doubled.
  const cap = revising.terms.brief === null ? null : (terms.cap ?? revising.terms.cap);
  setTerms(store, commission, { ...revising.terms, cap });
  setCarryOver(store, commission, { ...rest, submission: revising.submission });
}

/** The attempt that undoing a revision goes back to. It passes over revisions that failed, if there is better work. */
export function attemptBeforeRevision(store: Store, { id, carryOver }: Commission): CommissionAttempt | undefined {
  const attempts = attemptsOf(store, id);
  const revised = (carryOver.revisions ?? []).flatMap(({ of }) => attempts.find((attempt) => attempt.id === of) ?? []);
  const judged = revised.filter(({ verdict }) => verdict !== null);
  return judged.findLast(({ verdict }) => verdict?.result !== 'failed') ?? judged.at(-1);
}
