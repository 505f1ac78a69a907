import type { Database, Statement } from 'better-sqlite3';
import type { Store } from './store.js';

export interface Query<Parameters extends unknown[], Row> {
  all(store: Store, ...parameters: Parameters): Row[];
  get(store: Store, ...parameters: Parameters): Row | null;
  /** Throws if there is no row. */
  one(store: Store, ...parameters: Parameters): Row;
  /** Returns how many rows changed. */
  run(store: Store, ...parameters: Parameters): number;
}

/** A typed statement, prepared once for each connection. A statement that writes always runs inside `Store.write`. */
export function query<Parameters extends unknown[], Row = never>(sql: string): Query<Parameters, Row> {
  const prepared = new WeakMap<Database, Statement<unknown[], Row>>();
  let layout: Layout | undefined;

  function withStatement<Result>(store: Store, use: (statement: Statement<unknown[], Row>) => Result): Result {
    const statement = prepared.get(store.db) ?? store.db.prepare<unknown[], Row>(sql);
    prepared.set(store.db, statement);
    return statement.readonly ? use(statement) : store.write(() => use(statement));
  }
  const get = (store: Store, ...parameters: Parameters): Row | null =>
    withStatement(store, (statement) => statement.get(...parameters) ?? null);

  return {
    get,
    all: (store, ...parameters) =>
      withStatement(store, (statement) => {
        layout ??= layoutOf(statement);
        return allRows(statement, layout, parameters);
      }),
    run: (store, ...parameters) => withStatement(store, (statement) => statement.run(...parameters).changes),
    one(store, ...parameters) {
      const row = get(store, ...parameters);
      if (row === null) throw new Error(`the store has no row for ${JSON.stringify(parameters)} in: ${sql}`);
      return row;
    },
  };
}

/** A query's column names, and a row of nulls as JSON. */
interface Layout {
  names: string[];
  nulls: string;
}

/**
 * The driver returns each row as a hash table. Copies of one object from `JSON.parse` share a layout in V8, which makes
 * 100,000 rows several times smaller, and faster to build and read. That JSON is made here, so it needs no check.
 */
function layoutOf<Row>(statement: Statement<unknown[], Row>): Layout {
  const names = statement.columns().map(({ name }) => name);
  return { names, nulls: JSON.stringify(Object.fromEntries(names.map((name) => [name, null]))) };
}

function allRows<Row>(statement: Statement<unknown[], Row>, { names, nulls }: Layout, parameters: unknown[]): Row[] {
  const nullRow = JSON.parse(nulls);
  try {
    return statement
      .raw(true)
      .all(...parameters)
      .map((values) => {
        const row = { ...nullRow };
        if (Array.isArray(values))
          for (let column = 0; column < names.length; column += 1) row[names[column] ?? ''] = values[column];
        return row;
      });
  } finally {
    statement.raw(false);
  }
}

/** A record as SQLite holds it: booleans as numbers, lists and records as JSON. */
export type Stored<Record> = { [Key in keyof Record]: Column<Record[Key]> };
type Column<Value> = Value extends boolean ? number : Value extends object ? string : Value;
