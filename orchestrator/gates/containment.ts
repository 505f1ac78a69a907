import type { Changes, CommissionOrder } from '../../core/records/order.js';
import { type Receipt, receiptsOf } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';
import { REDACTED } from '../../core/secrets/redactor.js';
import { globMatcher } from '../../core/text/globs.js';
import { pluralize, someOf } from '../../core/text/words.js';

export function containmentReasons(order: CommissionOrder, changes: Changes, receipts: readonly Receipt[]): Reason[] {
  return [...protectionReasons(order, changes), ...secretReasons(receipts)];
}

export function containsSecret(receipts: readonly Receipt[]): boolean {
  return receiptsOf(receipts, 'scan').some(({ found }) => found.length > 0);
}

function secretReasons(receipts: readonly Receipt[]): Reason[] {
  const [scan] = receiptsOf(receipts, 'scan');
  if (!scan) return [{ code: 'not-scanned', message: 'it was not searched for secrets' }];
  const places = scan.found.map(({ where, kind }) => `${where} (${kind})`);
  if (places.length > 0) return [{ code: 'secret-found', message: `there is a secret in ${someOf(places, 3)}` }];
  if (!scan.overwritten) return [];
  const message = `it wrote ${REDACTED} over the real value in ${someOf(scan.overwritten, 3)}. Such a line must be left as it was`;
  return [{ code: 'protected-path', message }];
}

function protectionReasons({ protect }: CommissionOrder, { files }: Changes): Reason[] {
  const touched = files.map(({ path }) => path).filter(globMatcher(protect));
  if (touched.length === 0) return [];
  const message = `it changed ${someOf(touched, 3)}, which ${pluralize(touched.length, 'is', 'are')} protected`;
  return [{ code: 'protected-path', message }];
}
