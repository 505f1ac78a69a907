import type { CommissionKind } from '../core/records/commission.js';
import { NOT_ITS_DOING } from '../core/records/verdict.js';
import { query } from './query.js';
import type { Store } from './store.js';

const RECORD_LENGTH = 500;
const records = query<[string], { model: string; passed: number; judged: number }>(`
  SELECT model, sum(result = 'passed') AS passed, count(*) AS judged FROM (
    SELECT a.given_order ->> '$.assignment.model' AS model, result
    FROM verdicts v JOIN attempts a ON a.id = v.attempt JOIN commissions c ON c.id = a.commission
    WHERE c.terms ->> 'kind' = ? AND c.state <> 'cancelled'
      AND a.given_order ->> '$.assignment.unprovenOk' = 0
      AND NOT EXISTS (SELECT 1 FROM json_each(reasons) WHERE value ->> 'code' IN (SELECT value FROM json_each('${JSON.stringify(NOT_ITS_DOING)}')))
      AND c.id NOT IN (SELECT voids FROM trial_corrections WHERE voids IS NOT NULL)
    ORDER BY v.n DESC LIMIT ${RECORD_LENGTH})
  GROUP BY model`);

/** How each model's latest work of a kind was judged. Work that was cancelled, was not its own or could not be checked is left out. */
export function verdictRecords(
  store: Store,
  kind: CommissionKind,
): { model: string; passed: number; judged: number }[] {
  return records.all(store, kind);
}
