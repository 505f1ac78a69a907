import { planFaults } from '../../core/records/plan.js';
import { accountIn, type Receipt } from '../../core/records/receipt.js';
import type { Reason } from '../../core/records/verdict.js';

/** A plan passes on its form alone. Whether it is a good one is for the author to say. */
export function planReasons(receipts: readonly Receipt[]): Reason[] {
  const faults = planFaults(accountIn(receipts).steps ?? []);
  return faults.length > 0 ? [{ code: 'plan-invalid', message: `its plan is not valid: ${faults.join('; ')}` }] : [];
}
