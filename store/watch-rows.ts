import type { Consequence, ConsequenceOf } from './consequences.js';
import { query } from './query.js';
import type { Store } from './store.js';

/** `key` and `fields` are SQL, in which `row` is the row. */
type Watched = {
  [Kind in Consequence['kind']]: {
    table: string;
    key: string;
    fields: Record<keyof ConsequenceOf<Kind>['after'], string>;
  };
};

const WATCHED: Watched = {
  item: {
    table: 'items',
    key: 'row.id',
    fields: { state: 'row.state', movedAt: 'row.moved_at', movedBy: 'row.moved_by' },
  },
  commission: {
    table: 'commissions',
    key: 'row.id',
    fields: {
      state: 'row.state',
      terms: 'json(row.terms)',
      carryOver: 'json(row.sequel)',
      after: 'json(row.dependencies)',
      attempts: '(SELECT count(*) FROM attempts WHERE commission = row.id)',
    },
  },
  finding: {
    table: 'findings',
    key: 'row.id',
    fields: {
      state: 'row.state',
      card: 'row.card',
      commission: 'row.commission',
      snoozedUntil: 'row.snoozed_until',
      item: 'row.item',
      itemState: '(SELECT state FROM items WHERE id = row.item)',
    },
  },
  card: { table: 'cards', key: 'row.id', fields: { state: 'row.state' } },
  slot: { table: 'slots', key: 'row.id', fields: { state: 'row.state' } },
  'sync-entry': { table: 'sync_entries', key: 'row.id', fields: { state: 'row.state' } },
  job: { table: 'jobs', key: 'row.name', fields: { paused: 'row.paused' } },
  signal: { table: 'signals', key: 'CAST(row.n AS TEXT)', fields: { item: 'row.item' } },
  'ruling-end': { table: 'ruling_ends', key: 'row.ruling', fields: { how: 'row.how' } },
};

const isWatching = query<[], { name: string }>("SELECT name FROM sqlite_temp_schema WHERE name GLOB 'watch *'");

/**
 * Runs `change`, and records each row that it changes as a consequence of the ruling. Triggers do the recording, so
 * the code that carries out an answer cannot leave a row out. Inside another such call, the outer ruling gets the rows.
 */
export function withConsequences<Result>(store: Store, ruling: string, change: () => Result): Result {
  return store.write(() => {
    if (isWatching.get(store)) return change();
    const triggers = Object.entries(WATCHED).flatMap(([kind, watched]) => triggersFor(ruling, kind, watched));
    store.db.exec(triggers.map(({ name, body }) => `CREATE TEMP TRIGGER "${name}" ${body};`).join(''));
    try {
      return change();
    } finally {
      // Some errors roll the transaction back at once, and the triggers with it.
      store.db.exec(triggers.map(({ name }) => `DROP TRIGGER IF EXISTS "${name}";`).join(''));
    }
  });
}

function triggersFor(
  ruling: string,
  kind: string,
  { table, key, fields }: Watched[keyof Watched],
): { name: string; body: string }[] {
  const object = `json_object(${Object.entries(fields).map(([name, sql]) => `'${name}', ${sql}`)})`;
  const before = object.replaceAll('row.', 'old.');
  const after = object.replaceAll('row.', 'new.');
  const subject = key.replace('row.', 'new.');
  const save = (earlier: string): string => `BEGIN
    INSERT INTO consequences VALUES ('${ruling}', '${kind}/' || ${subject},
      json_object('kind', '${kind}', 'subject', ${subject}, 'before', ${earlier}, 'after', ${after}))
    ON CONFLICT DO UPDATE SET consequence = json_set(consequence, '$.after', excluded.consequence -> 'after');
  END`;
  return [
    { name: `watch new ${table}`, body: `AFTER INSERT ON main.${table} ${save('NULL')}` },
    { name: `watch ${table}`, body: `AFTER UPDATE ON main.${table} WHEN ${before} <> ${after} ${save(before)}` },
  ];
}
