import { auditSideOf, type BlindAudit } from '../core/records/blind-audit.js';
import { attemptsOf } from './attempts.js';
import { getCommission } from './commissions.js';
import { query } from './query.js';
import type { Store } from './store.js';

const verdictsOf = (commission: string): string =>
  `(SELECT count(*) FROM attempts t JOIN verdicts v ON v.attempt = t.id WHERE t.commission = ${commission}.id)`;

/** A report's key changes with each side's state and verdicts, so that a later result gets a report of its own. */
const AUDITS = `
  SELECT a.id AS first, b.id AS second, a.state AS firstState, b.state AS secondState,
    ${verdictsOf('a')} + ${verdictsOf('b')} AS verdicts,
    concat_ws('/', 'blind', a.id, a.state, ${verdictsOf('a')}, b.state, ${verdictsOf('b')}) AS dedupeKey
  FROM commissions a JOIN commissions b ON b.id = a.terms ->> 'blindWith' WHERE a.n < b.n`;

const unpublished = query<[], { first: string; dedupeKey: string }>(`
  SELECT first, dedupeKey FROM (${AUDITS})
  WHERE verdicts > 0 AND firstState NOT IN ('queued', 'running') AND secondState NOT IN ('queued', 'running')
    AND (firstState <> 'waiting' OR secondState <> 'waiting')
    AND NOT EXISTS (SELECT 1 FROM reports WHERE occasion = dedupeKey)`);
const byCommission = query<[string], { first: string; second: string; report: string | null }>(`
  SELECT first, second, (SELECT id FROM reports WHERE occasion = dedupeKey) AS report
  FROM (${AUDITS}) WHERE ? IN (first, second)`);

/** The blind audits that can go no further without the author, and whose present state has no report. */
export function unpublishedBlindAudits(store: Store): { first: string; dedupeKey: string }[] {
  return unpublished.all(store);
}

/** The blind audit that a commission is a side of, with the report of its present state. */
export function getBlindAudit(store: Store, commission: string): { sides: BlindAudit; report: string | null } {
  const { first, second, report } = byCommission.one(store, commission);
  const sideOf = (id: string): BlindAudit[number] => auditSideOf(getCommission(store, id), attemptsOf(store, id));
  return { sides: [sideOf(first), sideOf(second)], report };
}
