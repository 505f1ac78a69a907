import type { Config } from '../../core/config/schema.js';
import type { Commission } from '../../core/records/commission.js';
import type { CommissionOrder } from '../../core/records/order.js';
import { isAssistOn } from '../../decisions/assists.js';
import type { Store } from '../../store/store.js';
import type { Placement } from '../budget/admission.js';
import { assignmentFor } from './assignment.js';
import type { Base } from './base.js';

/**
 * A command is the author's own, and a document makes no claim to test. A trial measures its arms, and a second model
 * would blur that.
 */
export function needsReview(store: Store, config: Config, { terms, origin }: Commission): boolean {
  const isReviewable = terms.run === null && terms.kind !== 'document' && origin !== 'trial';
  return isReviewable && isAssistOn(store, config, 'review');
}

/** The reviewer is told what the worker was told, and nothing of what the worker has thought or done. */
export function reviewerFor(
  store: Store,
  config: Config,
  commission: Commission,
  base: Base,
  placement: Exclude<Placement, { kind: 'soon' }>,
): Pick<CommissionOrder, 'reviewer' | 'whyNoReviewer'> {
  if (placement.kind === 'held') return { whyNoReviewer: `no seat could take the review (${placement.cause})` };
  const assignment = assignmentFor(store, config, commission, base, placement, 0);
  return { reviewer: { ...assignment, checkpoint: null, chapters: [], retrieved: [], failure: null, isRerun: false } };
}
