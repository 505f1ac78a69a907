/**
 * Prepares each statement once for a store, and gives a query its last answer while none of the tables that it reads has
 * been written. Most of a pass asks what the last pass asked. SQLite's own plan says which tables a statement uses, those
 * of its triggers and foreign keys included.
 */
export class Statements {
  #prepared = new Map();
  /** For each table, the answers that a write to it makes stale. */
  #answersByTable = new Map();

  constructor(db) {
    this.db = db;
  }

  prepare(sql) {
    if (!this.#prepared.has(sql)) this.#prepared.set(sql, this.#watch(this.db.prepare(sql)));
    return this.#prepared.get(sql);
  }

  /** Call it after a rollback, and after SQL that was not prepared here. */
  forget(tables = this.#answersByTable.keys()) {
    for (const table of tables)
      for (const answers of this.#answersByTable.get(table) ?? []) if (answers.size > 0) answers.clear();
  }

  #watch(statement) {
    const { source, readonly } = statement;
    if (!readonly) return this.#forgetOnWrite(statement);
    return /^\s*(SELECT|WITH)\b/.test(source) && !/changes\(\)/.test(source) ? this.#remember(statement) : statement;
  }

  #forgetOnWrite(statement) {
    if (/^(BEGIN|COMMIT)/.test(statement.source)) return statement;
    for (const method of ['run', 'get', 'all']) {
      const execute = statement[method];
      statement[method] = (...parameters) => {
        this.forget(tablesOf(this.db, statement.source, parameters).written);
        return execute.apply(statement, parameters);
      };
    }
    return statement;
  }

  #remember(statement) {
    const answers = new Map();
    let isRemembered;
    let shape = '';
    for (const method of ['raw', 'pluck']) {
      const set = statement[method];
      statement[method] = (isOn = true) => {
        if (isOn || shape === method) shape = isOn ? method : '';
        return set.call(statement, isOn);
      };
    }
    for (const method of ['get', 'all']) {
      const execute = statement[method];
      statement[method] = (...parameters) => {
        isRemembered ??= this.#keep(answers, tablesOf(this.db, statement.source, parameters).read);
        if (!isRemembered || !this.db.open) return execute.apply(statement, parameters);
        const key = method + shape + keyOf(parameters);
        if (!answers.has(key)) answers.set(key, execute.apply(statement, parameters));
        return method === 'all' ? answers.get(key).map(copyOf) : copyOf(answers.get(key));
      };
    }
    return statement;
  }

  #keep(answers, tables) {
    for (const table of tables) this.#answersByTable.set(table, [...(this.#answersByTable.get(table) ?? []), answers]);
    return tables.length > 0;
  }
}

function copyOf(row) {
  if (Array.isArray(row)) return row.slice();
  return row?.constructor === Object ? { ...row } : row;
}

/** JSON would not tell null from infinity. */
function keyOf(value) {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value !== 'object' || value === null) return String(value);
  let key = '';
  for (const name in value) key += `,${name}:${keyOf(value[name])}`;
  return `{${key}}`;
}

/** By SQL. Every store has the same schema. */
const plans = new Map();

/** `read` is empty if the statement also reads what is not watched: a search index, or a temporary or attached table. */
function tablesOf(db, sql, parameters) {
  if (!plans.has(sql)) {
    const schema = db.prepare('SELECT rootpage, tbl_name, type FROM sqlite_schema').raw().all();
    const tableAt = new Map(schema);
    const steps = db.prepare(`EXPLAIN ${sql}`).all(...parameters);
    const tables = (...opcodes) =>
      steps.flatMap(({ opcode, p1, p2, p3 }) => {
        if (!opcodes.includes(opcode)) return [];
        const [page, database] = opcode === 'Clear' ? [p1, p2] : [p2, p3];
        return database === 0 ? tableAt.get(page) : undefined;
      });
    const read = [...new Set(tables('OpenRead', 'ReopenIdx'))];
    const searches = schema.some(([page, name, type]) => page === 0 && type === 'table' && sql.includes(name));
    const isWatched = !read.includes(undefined) && !(searches && steps.some(({ opcode }) => opcode === 'VOpen'));
    plans.set(sql, { read: isWatched ? read : [], written: [...new Set(tables('OpenWrite', 'Clear'))] });
  }
  return plans.get(sql);
}
