import { type Attempt, deliverableOf, diagnosisDedupeKey } from '../../core/records/attempt.js';
import { labelledModels } from '../../core/records/byline.js';
import { type TestedClaims, testedClaimsIn } from '../../core/records/claim-results.js';
import { attemptsOf } from '../../store/attempts.js';
import { commissionFor } from '../../store/commissions.js';
import type { Store } from '../../store/store.js';

export interface Diagnosis {
  commission: string;
  /** Null unless the diagnosis passed its gate. A diagnosis that cites nothing real proves nothing. */
  found: { text: string; models: string[] } | null;
  claims: TestedClaims | null;
}

export function diagnosisOf(store: Store, failed: Attempt): Diagnosis | null {
  const commission = commissionFor(store, diagnosisDedupeKey(failed));
  if (!commission) return null;
  const last = attemptsOf(store, commission.id).at(-1);
  const text = commission.state === 'passed' && last && deliverableOf(last)?.text;
  return {
    commission: commission.id,
    found: text ? { text, models: labelledModels(last.outcome?.receipts ?? []) } : null,
    claims: testedClaimsIn(last?.outcome?.receipts ?? []),
  };
}
