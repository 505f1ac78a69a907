import Database from 'better-sqlite3';
import { migrate } from './migrate.js';
import { query } from './query.js';
import type { Store } from './store.js';

const SCHEMA = "SELECT name, sql FROM sqlite_schema WHERE type IN ('trigger', 'index') AND sql IS NOT NULL";

const missingEvents = query<[], { missing: number }>('SELECT coalesce(max(id), 0) - count(*) AS missing FROM events');
/** A slot keeps its result when its commission is later revised, done again or declined, or its merge is undone. */
const withoutPassingVerdict = query<[], { id: string }>(`
  WITH proven AS (SELECT commission, slot FROM attempts JOIN verdicts ON attempt = attempts.id WHERE result = 'passed')
  SELECT id FROM commissions WHERE state = 'passed' AND id NOT IN (SELECT commission FROM proven WHERE commission NOT NULL)
  UNION ALL
  SELECT id FROM commissions WHERE state = 'merged' AND id NOT IN (SELECT commission FROM proven WHERE commission NOT NULL)
    AND id NOT IN (SELECT commission FROM merges WHERE state IN ('merged', 'undoing') AND forced)
  UNION ALL
  SELECT id FROM slots WHERE state = 'passed' AND id NOT IN (SELECT slot FROM proven WHERE slot NOT NULL)
    AND id NOT IN (SELECT occasion FROM commissions WHERE occasion NOT NULL AND (
      state IN ('passed', 'merged') OR id IN (SELECT commission FROM proven)
      OR id IN (SELECT commission FROM merges WHERE state IN ('undoing', 'undone'))))`);

/** Signs that history has been edited: a missing or changed trigger or index, or a gap in the event ids. */
export function historyFaults(store: Store): string[] {
  const triggersAndIndexesOf = (db: Database.Database): Map<string, string> =>
    new Map(db.prepare<[], [string, string]>(SCHEMA).raw().all());
  const fresh = new Database(':memory:');
  migrate(fresh);
  const expected = triggersAndIndexesOf(fresh);
  const found = triggersAndIndexesOf(store.db);
  fresh.close();
  const { missing } = missingEvents.one(store);
  return [
    ...[...expected].flatMap(([name, sql]) => (found.get(name) === sql ? [] : `${name} has been removed or changed`)),
    ...(missing > 0 ? [`${missing} of the events have been deleted`] : []),
  ];
}

/** The ids of the commissions and slots that are marked as passed but have no passing verdict. */
export function passedWithoutVerdict(store: Store): string[] {
  return withoutPassingVerdict.all(store).map(({ id }) => id);
}
