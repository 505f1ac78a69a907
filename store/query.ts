import type { Database, Statement } from 'better-sqlite3';
import type { Store } from './store.js';

export interface Query<Parameters extends unknown[], Row> {
  all(store: Store, ...parameters: Parameters): Row[];
  get(store: Store, ...parameters: Parameters): Row | null;
  /** For a row that must be there. */
  one(store: Store, ...parameters: Parameters): Row;
  /** Returns how many rows changed. */
  run(store: Store, ...parameters: Parameters): number;
}

/** A typed statement, prepared once for each connection. One that writes always runs inside `Store.write`. */
export function query<Parameters extends unknown[], Row = never>(sql: string): Query<Parameters, Row> {
  const prepared = new WeakMap<Database, Statement<unknown[], Row>>();
  let layout: Layout | undefined;

  function using<Result>(store: Store, use: (statement: Statement<unknown[], Row>) => Result): Result {
    const statement = prepared.get(store.db) ?? store.db.prepare<unknown[], Row>(sql);
    prepared.set(store.db, statement);
    return statement.readonly ? use(statement) : store.write(() => use(statement));
  }
  const get = (store: Store, ...parameters: Parameters): Row | null =>
    using(store, (statement) => statement.get(...parameters) ?? null);

  return {
    get,
    all: (store, ...parameters) =>
      using(store, (statement) => {
        layout ??= layoutOf(statement);
        return allRows(statement, layout, parameters);
      }),
    run: (store, ...parameters) => using(store, (statement) => statement.run(...parameters).changes),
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
 * The driver's own rows are hash tables. Copies of one parsed object share a layout, which makes a hundred thousand of
 * them several times smaller, and quicker to make and to read.
 */
function layoutOf<Row>(statement: Statement<unknown[], Row>): Layout {
  const names = statement.columns().map(({ name }) => name);
  return { names, nulls: JSON.stringify(Object.fromEntries(names.map((name) => [name, null]))) };
}

function allRows<Row>(statement: Statement<unknown[], Row>, { names, nulls }: Layout, parameters: unknown[]): Row[] {
  const blank = JSON.parse(nulls);
  try {
    return statement
      .raw(true)
      .all(...parameters)
      .map((values) => {
        const row = { ...blank };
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
