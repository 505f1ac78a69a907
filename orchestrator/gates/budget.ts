import type { Assignment } from '../../core/records/order.js';
import { type Receipt, receiptsOf } from '../../core/records/receipt.js';
import { sayPercent } from '../../core/records/seat.js';
import { saySpend, spendOf } from '../../core/records/spend.js';
import type { Reason } from '../../core/records/verdict.js';

/**
 * Work must be dispatched while its seat is below the `act` band, and must start no call after its allowance is used
 * up.
 */
export function budgetReasons(
  { seat, percent, actsAt, allowance, price }: Assignment,
  receipts: readonly Receipt[],
): Reason[] {
  if (percent >= actsAt)
    return [{ code: 'over-budget', message: `it was dispatched with ${seat} at ${sayPercent(percent)}` }];
  const beforeLast = spendOf(
    receiptsOf(receipts, 'call')
      .slice(0, -1)
      .map(({ usage }) => usage),
    price,
  );
  if (beforeLast.tokens <= allowance.tokens && (beforeLast.usd ?? 0) <= (allowance.usd ?? 0)) return [];
  return [{ code: 'over-budget', message: `it went on past its allowance of ${saySpend(allowance)}` }];
}
