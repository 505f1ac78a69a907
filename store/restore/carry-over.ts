/**
 * A restore takes the record back in time, but not the world. This carries what has happened since the backup over from
 * a later record, which is attached as `later`.
 */

import { ERA } from '../clock/corrected-times.js';
import { NUMBERED_TABLES } from '../numbers.js';
import type { Store } from '../store.js';
import { carryRuns } from './carry-runs.js';
import { carrySpend } from './carry-spend.js';

/**
 * Returns the time from which the later record knows what happened, or null if it knows all that the backup does not.
 * It knows less if it was begun afresh after the backup.
 */
export function carryOver(store: Store, laterPath: string): number | null {
  const { db } = store;
  db.prepare('ATTACH ? AS later').run(laterPath);
  try {
    return store.write(() => {
      const isSameHistory = sharesHistory(store);
      carrySpend(store);
      carryNumbers(store);
      carrySchedules(store);
      db.exec('UPDATE workspace SET halted_at = coalesce(halted_at, (SELECT halted_at FROM later.workspace))');
      if (!isSameHistory) {
        const began = db.prepare<[], number>('SELECT at FROM later.events ORDER BY id LIMIT 1').pluck().get();
        return began ?? store.clock.now();
      }
      carryRuns(store);
      return null;
    });
  } finally {
    db.exec('DETACH later');
  }
}

/** Only then does an id mean the same thing in both. */
function sharesHistory({ db }: Store): boolean {
  const differing = db.prepare(`
    SELECT at, type, data FROM main.events WHERE id = 1 EXCEPT SELECT at, type, data FROM later.events WHERE id = 1`);
  return differing.get() === undefined;
}

function carryNumbers({ db }: Store): void {
  const highest = [
    ...NUMBERED_TABLES.map((table) => `SELECT '${table}' AS name, max(n) AS n FROM later.${table}`),
    'SELECT commission, max(number) FROM later.attempts WHERE commission NOT NULL GROUP BY commission',
    'SELECT name, n FROM later.used_numbers',
  ];
  db.exec(`
    INSERT INTO used_numbers SELECT * FROM (${highest.join(' UNION ALL ')}) WHERE n NOT NULL
      ON CONFLICT DO UPDATE SET n = max(n, excluded.n);
    INSERT OR IGNORE INTO generations SELECT * FROM later.generations;
    REPLACE INTO lease SELECT only, generation, holder, process, command, first_generation, NULL FROM later.lease
      WHERE generation > coalesce((SELECT generation FROM main.lease), 0)`);
}

/** Each job goes on from its last slot in the later record. */
function carrySchedules(store: Store): void {
  store.db
    .prepare(`
      UPDATE jobs SET since = max(since,
        coalesce((SELECT since FROM later.jobs j WHERE j.name = jobs.name), @now),
        coalesce((SELECT max(at) FROM later.slots WHERE job = jobs.name AND origin = 'schedule'
          AND era = ${ERA.replace('clock_jumps', 'later.clock_jumps')}), since))`)
    .run({ now: store.clock.now() });
}
