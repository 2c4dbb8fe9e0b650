/** The store of a replay, in which the hooks ask the same few questions at every event. */

import { migrate } from "../../store/migrate.ts";
import { MIGRATIONS } from "../../store/migrations.ts";
import { type Parameter, Store } from "../../store/store.ts";

/** What a query has answered, by its parameters. */
type Answers = Map<unknown, unknown>;

interface Statement {
  /** The answers that it puts out of date, a list for each table that it may write to. */
  outdates: Answers[][];
  /** Left out if they are not worth keeping. */
  answers?: { get: Answers; all: Answers };
}

/** Every call is written to this table, so an answer about it would not be used again. */
const BUSY_TABLE = "calls";
const MOST_ANSWERS = 2000;

/**
 * A store in memory that remembers the answer to a query until one of its tables is written to. No
 * answer can be stale: nothing else reaches this database, nothing is rolled back, and a statement
 * names each table that it touches, since the schema has no view, foreign key or trigger that writes.
 */
export class ReplayStore extends Store {
  readonly #statements = new Map<string, Statement>();
  readonly #answersByTable = new Map<string, Answers[]>();

  constructor() {
    super(":memory:", () => 0);
    migrate(this, MIGRATIONS);
    // Mining looks for these sessions whenever one starts.
    this.exec("CREATE INDEX unmined ON sessions (id) WHERE unmined > 0");
    this.exec("PRAGMA temp_store = MEMORY; PRAGMA journal_mode = OFF; BEGIN");
    const sql = "SELECT name FROM sqlite_schema WHERE type = 'table'";
    for (const { name } of super.all<{ name: string }>(sql)) this.#answersByTable.set(name, []);
  }

  override get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#answer("get", sql, parameters, () => super.get<Row>(sql, ...parameters));
  }

  override all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#answer("all", sql, parameters, () => super.all<Row>(sql, ...parameters)).slice();
  }

  override run(sql: string, ...parameters: Parameter[]): number {
    const changes = super.run(sql, ...parameters);
    if (changes > 0) forget(this.#statement(sql));
    return changes;
  }

  override exec(sql: string): void {
    super.exec(sql);
    this.#statements.clear();
  }

  /** An error ends the replay, so there is never anything to undo. */
  override transaction<Result>(work: () => Result): Result {
    return work();
  }

  #answer<Result>(
    how: "get" | "all",
    sql: string,
    parameters: Parameter[],
    ask: () => Result,
  ): Result {
    const statement = this.#statement(sql);
    const answers = statement.answers?.[how];
    if (!answers) {
      forget(statement);
      return ask();
    }
    if (answers.size >= MOST_ANSWERS) answers.clear();
    const key = parameters.length === 1 ? parameters[0] : JSON.stringify(parameters);
    return answers.getOrInsertComputed(key, () => frozen(ask())) as Result;
  }

  #statement(sql: string): Statement {
    return this.#statements.getOrInsertComputed(sql, () => {
      const words = new Set(sql.match(/\w+/g));
      const tables = [...words].map((word) => this.#answersByTable.get(word))
        .filter((table) => table !== undefined);
      if (!/^\s*SELECT\b/.test(sql)) return { outdates: tables };
      if (words.has(BUSY_TABLE)) return { outdates: [] };
      const answers = { get: new Map(), all: new Map() };
      for (const table of tables) table.push(answers.get, answers.all);
      return { outdates: [], answers };
    });
  }
}

function forget({ outdates }: Statement): void {
  for (const table of outdates) {
    for (const answers of table) if (answers.size > 0) answers.clear();
  }
}

/** Callers share the rows, so one that changes a row must fail and not mislead the next. */
function frozen<Result>(rows: Result): Result {
  if (Array.isArray(rows)) rows.forEach(Object.freeze);
  return Object.freeze(rows);
}
