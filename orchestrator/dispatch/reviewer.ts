import type { Config } from '../../core/config/schema.js';
import type { CommissionAttempt } from '../../core/records/attempt.js';
import type { Commission } from '../../core/records/commission.js';
import { contextLimitsOf } from '../../core/records/context-limits.js';
import type { Review } from '../../core/records/objection.js';
import { type CommissionOrder, isModelWork } from '../../core/records/order.js';
import { reviewIn } from '../../core/records/review.js';
import { isAssistOn } from '../../decisions/assists.js';
import type { Store } from '../../store/store.js';
import type { Placement } from '../budget/admission.js';
import { assignmentFor } from './assignment.js';
import type { Base } from './base.js';
import { commissionAttempt, workUnderRevision } from './earlier-work.js';

/**
 * A command is the author's own, unless it revises a model's work. A document and a plan make no claim to test. A trial
 * measures its arms, and a second model would blur that.
 */
export function needsReview(store: Store, config: Config, commission: Commission): boolean {
  const { terms, origin, carryOver } = commission;
  const revised = workUnderRevision(store, commission);
  if (carryOver.revising?.recheck && !(revised && isUnreviewedModelWork(store, revised))) return false;
  const isByModel = terms.run === null || (revised !== null && isModelWork(revised.order));
  const hasClaim = terms.kind !== 'document' && terms.kind !== 'plan';
  return isByModel && hasClaim && origin !== 'trial' && isAssistOn(store, config, 'review');
}

/** Work that failed its checks was not reviewed, and a recheck must not be a way around that. */
function isUnreviewedModelWork(store: Store, { order, outcome }: CommissionAttempt): boolean {
  if (reviewIn(outcome?.receipts ?? [])) return false;
  const rechecked = commissionAttempt(store, order.recheck?.of);
  return rechecked ? isUnreviewedModelWork(store, rechecked) : isModelWork(order);
}

/** The reviewer is told what the worker was asked, and nothing of what the worker has thought or done. */
export function reviewerFor(
  store: Store,
  config: Config,
  commission: Commission,
  base: Base,
  placement: Exclude<Placement, { kind: 'soon' }>,
): Pick<CommissionOrder, 'reviewer' | 'whyNoReviewer'> {
  if (placement.kind === 'held') return { whyNoReviewer: `no seat could take the review (${placement.cause})` };
  const spareBytes = Math.min(contextLimitsOf(placement.seat.contextWindow).rulings, placement.allowance.tokens / 8);
  const { earlierReport: _, ...assignment } = assignmentFor(store, config, commission, base, placement, spareBytes);
  const brief = commission.carryOver.revising?.terms.brief ?? undefined;
  return {
    reviewer: { ...assignment, brief, checkpoint: null, chapters: [], retrieved: [], failure: null, isRerun: false },
  };
}

/** The objections to the work that an attempt goes on from. A revision does not clear them by itself. */
export function lastReviewOf(store: Store, commission: Commission): Review | undefined {
  const work = workUnderRevision(store, commission);
  // Work that failed was not reviewed, so the objections that it was given still stand.
  const unanswered = work?.verdict?.result === 'failed' ? work.order.lastReview : undefined;
  const review = commission.carryOver.review ?? reviewIn(work?.outcome?.receipts ?? []) ?? unanswered;
  return review?.objections.length ? review : undefined;
}
