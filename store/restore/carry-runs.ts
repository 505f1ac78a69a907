import type { Store } from '../store.js';
import { carryPushes } from './carry-pushes.js';

/** The slots that are new in the later record, or that had not ended in the backup. */
const SLOTS = `
  CREATE TEMP TABLE carried AS SELECT s.id FROM later.slots s LEFT JOIN main.slots own USING (n)
    WHERE own.n IS NULL OR (own.state IN ('waiting', 'running') AND own.job = s.job);
  REPLACE INTO slots (n, job, at, origin, late, state, note, era)
    SELECT n, job, at, origin, late, state, note, (SELECT era FROM main.slots own WHERE own.n = s.n)
    FROM later.slots s WHERE id IN carried;
  REPLACE INTO attempts SELECT * FROM later.attempts WHERE slot IN carried;
  INSERT INTO verdicts (attempt, result, reasons, tree, checks, at, proof)
    SELECT attempt, result, reasons, tree, checks, at, proof FROM later.verdicts
    WHERE attempt IN (SELECT id FROM later.attempts WHERE slot IN carried) AND attempt NOT IN (SELECT attempt FROM main.verdicts);

  -- A chore or a job with a brief runs as a commission, and commissions are not carried over.
  UPDATE slots SET state = 'unverified', note = 'it ran after the backup that was restored, and its work is not in that'
    WHERE id IN carried AND state IN ('running', 'passed') AND id NOT IN (SELECT slot FROM attempts WHERE slot NOT NULL)
      AND (state = 'passed' OR id NOT IN (SELECT occasion FROM commissions WHERE occasion NOT NULL));
  DROP TABLE carried`;

const ORDERING_RULINGS = `
  SELECT ruling FROM later.action_runs
  UNION SELECT ruling FROM later.pushes WHERE commission IN (SELECT id FROM main.commissions)`;

/** An action's run or a push names the answer that ordered it, so that ruling comes too. */
const ANSWERS = `
  INSERT INTO rulings (n, text, warrant, channel, card, move, choice, note, except_items, items, settles, stands, at)
    SELECT n, text, warrant, channel, (SELECT id FROM main.cards WHERE id = r.card), move, choice, note, except_items,
      (SELECT json_group_array(value) FROM json_each(r.items) WHERE value IN (SELECT id FROM main.items)), settles, 0, at
    FROM later.rulings r WHERE id IN (${ORDERING_RULINGS}) AND n NOT IN (SELECT n FROM main.rulings);
  INSERT OR IGNORE INTO enactments SELECT * FROM later.enactments WHERE ruling IN (${ORDERING_RULINGS})`;

const ACTIONS = `
  REPLACE INTO action_runs (n, ruling, offer, state, process, cause, receipt, at)
    SELECT n, ruling, offer, state, process, cause, receipt, at FROM later.action_runs
    WHERE n NOT IN (SELECT n FROM main.action_runs WHERE state NOT IN ('pending', 'started'));
  UPDATE cards SET state = 'answered' WHERE state = 'open' AND id IN (
    SELECT c.id FROM later.cards c JOIN later.rulings r ON r.card = c.id JOIN later.action_runs a ON a.ruling = r.id
    WHERE c.state = 'answered' AND a.state = 'passed')`;

const AUTHORITY = `
  INSERT OR IGNORE INTO ruling_ends SELECT * FROM later.ruling_ends WHERE how = 'used' AND ruling IN (SELECT id FROM main.rulings);
  UPDATE mandates SET revoked_at = (SELECT revoked_at FROM later.mandates m WHERE m.n = mandates.n) WHERE revoked_at IS NULL`;

const NOTICES = `
  UPDATE notices SET state = 'sent', fault = NULL WHERE state = 'pending' AND n IN (SELECT n FROM later.notices WHERE state = 'sent')`;

/** Carries over what has run, been sent or been used up in the attached record `later`, which has the same history. */
export function carryRuns(store: Store): void {
  for (const sql of [SLOTS, ANSWERS, ACTIONS, AUTHORITY, NOTICES]) store.db.exec(sql);
  carryPushes(store);
}
