import type { Terms } from '../../core/records/commission.js';
import { type Receipt, type ReceiptOf, receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';

const FAULTS: Record<Exclude<ReceiptOf<'evidence'>['found'], 'written'>, string> = {
  missing: 'was never written',
  unchanged: 'was there before, and is unchanged',
  empty: 'is empty',
  'not-a-file': 'is not a regular file in the checkout',
};

export function evidenceReasons({ evidence }: Terms, receipts: readonly Receipt[]): Reason[] {
  return evidence.flatMap((path) => {
    const found = receiptsOf(receipts, 'evidence').find((receipt) => receipt.path === path)?.found ?? 'missing';
    return found === 'written'
      ? []
      : [{ code: 'evidence-missing', message: `its evidence, ${path}, ${FAULTS[found]}` }];
  });
}
