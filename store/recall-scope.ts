/**
 * The entries that a worker may see: those archived by `attempts`, and others up to `lastEntry`, except those of
 * `commission`.
 */
export interface RecallScope {
  attempts: string[];
  commission: string;
  /** Null for no limit. With a limit, the worker also cannot see entries that other work archived. */
  lastEntry: number | null;
  /** Limits the worker further, to these rulings and the work that its seat and model may be given. Null for no limit. */
  given: { seat: string; model: string; rulings: string[] } | null;
}

export interface ScopeParameters {
  attempts: string | null;
  commission: string | null;
  last: number | null;
  seat: string | null;
  model: string | null;
  rulings: string | null;
}

/** A brief that names no seat or model is for any of them. One that never started may have been ordered by mistake. */
const GIVEN_ATTEMPTS = `FROM commissions c JOIN attempts a ON a.commission = c.id
  WHERE c.id = @commission OR (c.terms ->> 'brief' IS NOT NULL AND a.started_at IS NOT NULL
    AND coalesce(c.terms ->> 'seat', @seat) = @seat AND coalesce(c.terms ->> 'model', @model) = @model)`;

// The column `occasion` of a work report is the attempt that delivered it.
const GIVEN_ENTRIES = `SELECT value FROM json_each(@rulings)
  UNION ALL SELECT c.item ${GIVEN_ATTEMPTS}
  UNION ALL SELECT entry FROM papers WHERE attempt IN (SELECT a.id ${GIVEN_ATTEMPTS})
  UNION ALL SELECT id FROM reports WHERE occasion IN (SELECT a.id ${GIVEN_ATTEMPTS})`;

/** A condition on the entry `e`. The table `papers` records which attempts archived each entry. */
export const IN_SCOPE = `(@attempts IS NULL OR e.id IN (SELECT entry FROM papers WHERE attempt IN (SELECT value FROM json_each(@attempts)))
  OR (iif(@last IS NULL, e.attempt IS NULL OR e.attempt NOT LIKE @commission || '.%', e.attempt IS NULL AND e.n <= @last)
    AND (@seat IS NULL OR e.id IN (${GIVEN_ENTRIES}))))`;

export function scopeParameters(scope: RecallScope | null): ScopeParameters {
  const given = scope?.given ?? null;
  return {
    attempts: scope && JSON.stringify(scope.attempts),
    commission: scope?.commission ?? null,
    last: scope?.lastEntry ?? null,
    seat: given?.seat ?? null,
    model: given?.model ?? null,
    rulings: given && JSON.stringify(given.rulings),
  };
}
