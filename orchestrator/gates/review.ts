import type { Receipt } from '../../core/records/receipt.js';
import { reviewIn, sayObjections } from '../../core/records/review.js';
import type { Reason } from '../../core/records/verdict.js';

/** A review can only hold work back. One that is missing, or has no objection, changes nothing. */
export function reviewReasons(receipts: readonly Receipt[]): Reason[] {
  const objections = reviewIn(receipts)?.objections ?? [];
  return objections.length > 0 ? [{ code: 'review-objects', message: sayObjections(objections) }] : [];
}
