import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { accountIn, type Receipt } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { accountReason } from './account.js';
import { kindReasons } from './kinds.js';
import { commissionLeftFileReasons } from './left-files.js';

/** Whether finished work changed nothing, and may. A revision must change something, since the author asked it to. */
export function hadNothingToDo(order: CommissionOrder, changes: Changes, receipts: readonly Receipt[]): boolean {
  const { outcome } = accountIn(receipts);
  const isIncomplete = outcome === 'partial' || outcome === 'blocked';
  return order.terms.mayChangeNothing === true && !order.revision && changes.files.length === 0 && !isIncomplete;
}

/** What can still be wrong with such work: a made-up citation, a missing phrase, or files left outside the checkout. */
export function nothingToDoReasons(order: CommissionOrder, changes: Changes, receipts: readonly Receipt[]): Reason[] {
  const reasons = [
    accountReason(receipts) ?? [],
    kindReasons(order, changes, receipts),
    commissionLeftFileReasons(receipts, []),
  ].flat();
  return reasons.filter(({ code }) => code !== 'no-change' && code !== 'already-done');
}
