import type { CommissionKind } from '../core/records/commission.js';
import { NOT_CAUSED_BY_MODEL } from '../core/records/verdict.js';
import { query } from './query.js';
import type { Store } from './store.js';

const MAX_VERDICTS = 500;
const countsByModel = query<[string], { model: string; passed: number; judged: number }>(`
  SELECT model, sum(result = 'passed') AS passed, count(*) AS judged FROM (
    SELECT a.given_order ->> '$.assignment.model' AS model, result
    FROM verdicts v JOIN attempts a ON a.id = v.attempt JOIN commissions c ON c.id = a.commission
    WHERE c.terms ->> 'kind' = ? AND c.state NOT IN ('cancelled', 'unchanged')
      AND a.given_order ->> '$.assignment.unprovenOk' = 0
      AND a.given_order ->> '$.assignment.endpoint.tapes.read' IS NULL
      AND a.given_order ->> '$.replayedModel' IS NULL
      AND NOT EXISTS (SELECT 1 FROM json_each(reasons) WHERE value ->> 'code' IN (SELECT value FROM json_each('${JSON.stringify(NOT_CAUSED_BY_MODEL)}')))
      AND c.id NOT IN (SELECT voids FROM trial_corrections WHERE voids IS NOT NULL)
    ORDER BY v.n DESC LIMIT ${MAX_VERDICTS})
  GROUP BY model`);

/**
 * Each model's recent verdicts for one kind of work. Leaves out work that was cancelled, had nothing to do, was replayed, was done by
 * another model, or could not be checked.
 */
export function verdictCountsByModel(
  store: Store,
  kind: CommissionKind,
): { model: string; passed: number; judged: number }[] {
  return countsByModel.all(store, kind);
}
