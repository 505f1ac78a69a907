import { type Receipt, sayRefusedHosts } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';

/** A refused host is no reason against work. But it may be why work did not pass, so the last reason mentions it. */
export function withRefusedHosts(reasons: Reason[], receipts: readonly Receipt[]): Reason[] {
  const hint = sayRefusedHosts(receipts);
  const last = reasons.at(-1);
  return hint && last ? reasons.with(-1, { ...last, message: `${last.message}. ${hint}` }) : reasons;
}
