import type { Assignment } from '../../core/records/order.js';
import { isModel, provenanceOf, servedModels } from '../../core/records/provenance.js';
import type { Receipt } from '../../core/records/receipt.js';
import { receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { listOf } from '../../core/text/words.js';

export function provenanceReasons(
  wanted: Pick<Assignment, 'model' | 'servedAs' | 'unprovenOk'>,
  receipts: readonly Receipt[],
): Reason[] {
  const { model, unprovenOk } = wanted;
  const provenance = provenanceOf(wanted, receipts);
  if (provenance === 'mismatch') {
    const others = servedModels(receipts).filter((served) => !isModel(wanted, served));
    return [{ code: 'model-mismatch', message: `it was commissioned on ${model}, and ${listOf(others)} answered` }];
  }
  // Work that got no reply at all already has a reason for that.
  const unanswered =
    receiptsOf(receipts, 'loop').some(({ ending }) => ending.kind === 'limit') &&
    receiptsOf(receipts, 'call').every(({ served }) => served === null);
  if (provenance === 'verified' || unprovenOk || unanswered) return [];
  const message =
    receiptsOf(receipts, 'call').length > 0
      ? 'the provider did not always say which model answered'
      : 'no reply of any model is on record';
  return [{ code: 'model-unverified', message }];
}
