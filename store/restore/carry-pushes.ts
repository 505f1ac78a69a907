import type { Store } from '../store.js';

/** Work that was done after the backup is not carried over, so its push is put down to the last attempt that is known. */
const ATTEMPT = `coalesce(
  (SELECT id FROM main.attempts WHERE id = p.attempt),
  (SELECT id FROM main.attempts WHERE commission = p.commission ORDER BY number DESC LIMIT 1))`;

/** A push of unknown work is not finished, since its pull request could not be described. */
const PUSHES = `
  CREATE TEMP TABLE carried AS SELECT *, ${ATTEMPT} AS known FROM later.pushes p
    WHERE known = attempt OR (known NOT NULL AND state IN ('published', 'refused') AND tip NOT NULL);
  DELETE FROM main.pushes WHERE (commission, at) IN (SELECT commission, at FROM carried);
  REPLACE INTO pushes (commission, attempt, ruling, clause, forced, unsigned, destination, state, branch, tip, reapplied,
      pushed_at, fault, retry_at, at)
    SELECT commission, known, ruling, clause, forced, unsigned, destination, state, branch, tip, reapplied, pushed_at,
      fault, retry_at, at
    FROM carried ORDER BY n;
  UPDATE cards SET state = 'answered' WHERE state = 'open' AND id IN (
    SELECT r.card FROM later.rulings r JOIN carried ON carried.ruling = r.id WHERE carried.state <> 'refused');
  DROP TABLE carried`;

/** Each comes as open, so that the next sweep follows up its end like any other. */
const PULL_REQUESTS = `
  INSERT INTO pull_requests (commission, base_remote, base_branch, head_remote, head_branch, number, url, state, attempt,
      pushed_commit, pushed_at)
    SELECT commission, base_remote, base_branch, head_remote, head_branch, number, url, 'open', ${ATTEMPT} AS known,
      pushed_commit, pushed_at
    FROM later.pull_requests p WHERE known NOT NULL
    ON CONFLICT (commission) DO UPDATE
      SET attempt = excluded.attempt, pushed_commit = excluded.pushed_commit, pushed_at = excluded.pushed_at
      WHERE excluded.pushed_at >= pushed_at`;

/** Carries over what the attached record `later` has published, once the rulings that ordered it are here. */
export function carryPushes({ db }: Store): void {
  for (const sql of [PUSHES, PULL_REQUESTS]) db.exec(sql);
}
