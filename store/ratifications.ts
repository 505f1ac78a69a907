import { Clause, type Ratification } from '../core/records/clause.js';
import { readJson } from './json.js';
import { query, type Stored } from './query.js';
import type { Store } from './store.js';

const every = query<[], Stored<Ratification>>(
  'SELECT clause AS id, wording AS clause, at FROM ratifications ORDER BY n',
);
const insert = query<[string, string | null, number]>(
  'INSERT INTO ratifications (clause, wording, at) VALUES (?, ?, ?)',
);

/** Oldest first. */
export function listRatifications(store: Store): Ratification[] {
  return every
    .all(store)
    .map((row) => ({ ...row, clause: readJson(Clause, row.clause, `the ratified clause ${row.id}`) }));
}

export function insertRatification(store: Store, id: string, clause: Clause | null): void {
  insert.run(store, id, clause && JSON.stringify(clause), store.clock.now());
}
