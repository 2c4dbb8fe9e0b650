import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { messageOf } from "../base/errors.ts";
import { unlessSystemError } from "../base/files/unless.ts";
import { STORE_BUSY, UnavailableStore } from "../base/unavailable_store.ts";

export type Parameter = SQLInputValue;

// Deno gives SQLite's result code for some calls only, and its fixed wording for all.
const DAMAGED =
  /^(?:file is not a database|database disk image is malformed|malformed database schema)/;

const REFUSED =
  /^(?:disk I\/O error|database or disk is full|attempt to write a readonly|unable to open database)/i;

/** The file is not, or no longer, a sound database. */
export class DamagedStore extends Error {
  override name = "DamagedStore";

  constructor(readonly path: string, cause: unknown) {
    super("The store is damaged", { cause });
  }
}

/** Blocks this thread, as SQLite's own waiting does. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

interface StoreOptions {
  /** What SQLite opens, if that is not the path itself. */
  uri?: string;
  /** Takes forgotten texts out of every parameter, so that no table can get them back. */
  scrub?: (text: string) => string;
}

/** A connection to one SQLite file. Each feature keeps its own queries. */
export class Store implements Disposable {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #deadline: () => number;
  readonly #scrub: StoreOptions["scrub"];
  #isDamaged = false;
  /** What waits for the end of the open transaction, newest first. Undefined if none is open. */
  #endings: ((committed: boolean) => void)[] | undefined;

  /** `deadline` gives the time, on `performance.now`'s clock, at which a wait for a lock ends. */
  constructor(readonly path: string, deadline: () => number, options: StoreOptions = {}) {
    const { uri = path, scrub } = options;
    this.#deadline = deadline;
    this.#scrub = scrub;
    this.#database = this.#withRetries(() => new DatabaseSync(uri));
  }

  /** The first row of a query. */
  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#withRetries(() => this.#statement(sql).get(...this.#bind(parameters))) as
      | Row
      | undefined;
  }

  /** Every row of a query. */
  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#withRetries(() => this.#statement(sql).all(...this.#bind(parameters))) as Row[];
  }

  /** Runs a statement, and returns how many rows it changed. */
  run(sql: string, ...parameters: Parameter[]): number {
    return Number(
      this.#withRetries(() => this.#statement(sql).run(...this.#bind(parameters))).changes,
    );
  }

  /** Runs statements that take no parameters. */
  exec(sql: string): void {
    this.#withRetries(() => this.#database.exec(sql));
  }

  /** Does `work` whole or not at all, as the only writer. Inside another transaction it joins that. */
  transaction<Result>(work: () => Result): Result {
    if (this.#endings) return work();
    this.exec("BEGIN IMMEDIATE");
    const endings: ((committed: boolean) => void)[] = this.#endings = [];
    let committed = false;
    try {
      const result = work();
      this.exec("COMMIT");
      committed = true;
      return result;
    } finally {
      this.#endings = undefined;
      for (const ending of endings) ending(committed);
      if (this.#database.isOpen && this.#database.isTransaction) this.exec("ROLLBACK");
    }
  }

  /** Tells `ending` whether the open transaction was committed. On a full disk, a commit can fail. */
  whenEnded(ending: (committed: boolean) => void): void {
    if (!this.#endings) throw new Error("No transaction is open");
    this.#endings.unshift(ending);
  }

  [Symbol.dispose](): void {
    if (!this.#database.isOpen) return;
    // The last connection merges the log as it closes, unless it is read-only. The damage may be in
    // the log alone, so a read-only one is kept open until after this one.
    const reader = this.#isDamaged && hasLog(this.path) ? openReader(this.path) : undefined;
    this.#database.close();
    reader?.close();
  }

  #bind(parameters: Parameter[]): Parameter[] {
    const scrub = this.#scrub;
    if (!scrub) return parameters;
    return parameters.map((each) => typeof each === "string" ? scrub(each) : each);
  }

  #statement(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, statement = this.#database.prepare(sql));
    return statement;
  }

  // SQLite's own busy timeout backs off to 100 ms between tries, which starves a hook behind a bulk
  // writer; it starts afresh for each statement; and it does not cover a file's first creation.
  #withRetries<Result>(attempt: () => Result): Result {
    let deadline: number | undefined;
    while (true) {
      try {
        return attempt();
      } catch (error) {
        if (DAMAGED.test(messageOf(error))) {
          this.#isDamaged = true;
          throw new DamagedStore(this.path, error);
        }
        if (REFUSED.test(messageOf(error))) throw new UnavailableStore(this.path, error);
        if (!STORE_BUSY.test(messageOf(error))) throw error;
        deadline ??= this.#deadline();
        if (performance.now() >= deadline) throw new UnavailableStore(this.path, error);
        pause(1 + Math.random() * 3);
      }
    }
  }
}

function hasLog(path: string): boolean {
  return Boolean(unlessSystemError(() => Deno.statSync(`${path}-wal`).size));
}

function openReader(path: string): DatabaseSync | undefined {
  let reader: DatabaseSync | undefined;
  try {
    reader = new DatabaseSync(path, { readOnly: true });
    reader.exec("PRAGMA user_version");
  } catch {
    // A read that fails has taken its lock all the same.
  }
  return reader;
}
