import type { CommissionOrder } from '../../core/records/order.js';
import { type Receipt, receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { clip } from '../../core/text/text.js';
import { someOf } from '../../core/text/words.js';

export function rulingReasons({ forbids }: CommissionOrder, receipts: readonly Receipt[]): Reason[] {
  return forbids.flatMap(({ ruling, pattern }): Reason[] => {
    const found = receiptsOf(receipts, 'probe').find((probe) => probe.ruling === ruling)?.found ?? null;
    if (found === null)
      return [{ code: 'not-scanned', message: `the search for what ${ruling} forbids did not finish` }];
    if (found.length === 0) return [];
    const message = `it adds what ${ruling} forbids (${clip(pattern, 60)}) to ${someOf(found, 3)}`;
    return [{ code: 'ruling-broken', message }];
  });
}
