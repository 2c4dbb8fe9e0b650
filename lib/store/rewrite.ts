/** Reading and changing all the text in a store, whatever tables it has. */

import { UnavailableStore } from "../base/unavailable_store.ts";
import { inBursts } from "./bulk.ts";
import { emptyLog } from "./log.ts";
import type { Parameter, Store } from "./store.ts";

/** Where a text stands. */
export interface Cell {
  table: string;
  column: string;
}

type Change = (text: string, cell: Cell) => string;

const ROWS_PER_STEP = 500;

/** Passes each text through `change`, the ledger's too, and counts the rows that it changed. */
export function rewriteText(store: Store, change: Change): number {
  const tables = store.all<{ name: string; wr: number }>(
    `SELECT name, wr FROM pragma_table_list
     WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*'`,
  );
  return tables.reduce((rows, { name, wr }) => rows + rewriteTable(store, name, !wr, change), 0);
}

/** Shows each text to `read`. */
export function forEachText(store: Store, read: (text: string, cell: Cell) => void): void {
  rewriteText(store, (text, cell) => (read(text, cell), text));
}

/** Leaves nothing of deleted or changed rows in the file or its log. Not inside a transaction. */
export function eraseFreePages(store: Store): void {
  // The copy that this makes is as large as the store.
  store.exec("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY");
  if (!emptyLog(store)) throw new UnavailableStore(store.path, "database is locked");
}

function rewriteTable(store: Store, table: string, hasRowIds: boolean, change: Change): number {
  const all = store.all<{ name: string; type: string; pk: number }>(
    "SELECT name, type, pk FROM pragma_table_info(?)",
    table,
  );
  const cells = all.filter(({ type }) => !/^(?:INT|REAL|BLOB)/.test(type))
    .map(({ name }) => ({ table, column: name }));
  if (cells.length === 0) return 0;
  const texts = cells.map(({ column }) => quote(column));
  const keys = hasRowIds ? ["rowid"] : all.filter(({ pk }) => pk).map(({ name }) => quote(name));
  const slots = (names: string[]): string => `(${names}) = (${names.map(() => "?")})`;
  // Two rows may become the same, and then one is enough.
  const update = `UPDATE OR REPLACE ${quote(table)} SET ${slots(texts)} WHERE ${slots(keys)}`;
  const select = `SELECT ${[...texts, ...keys].map((name, at) => `${name} AS c${at}`)}
    FROM ${quote(table)} ${
    hasRowIds ? `WHERE rowid >= ? ORDER BY rowid LIMIT ${ROWS_PER_STEP}` : ""
  }`;
  const starts = hasRowIds
    ? store.all<{ id: number }>(
      `SELECT id FROM (SELECT rowid AS id, row_number() OVER (ORDER BY rowid) AS n FROM ${
        quote(table)
      })
       WHERE n % ${ROWS_PER_STEP} = 1`,
    ).map(({ id }) => [id])
    : [[]];

  let count = 0;
  inBursts(store, starts, (start) => {
    const changed = store.all<Record<string, Parameter>>(select, ...start).flatMap((row) => {
      const before = Object.values(row);
      const after = before.map((value, at) =>
        typeof value === "string" && at < cells.length ? change(value, cells[at]!) : value
      );
      return after.some((value, at) => value !== before[at]) ? [after] : [];
    });
    if (changed.length === 0) return;
    withoutGuards(store, table, () => changed.forEach((values) => store.run(update, ...values)));
    count += changed.length;
  });
  return count;
}

/** Lifts the triggers that make a table append-only, for the open transaction alone. */
function withoutGuards(store: Store, table: string, work: () => void): void {
  const guards = store.all<{ name: string; sql: string }>(
    `SELECT name, sql FROM sqlite_schema
     WHERE type = 'trigger' AND tbl_name = ? AND sql LIKE '%raise(ABORT%'`,
    table,
  );
  for (const { name } of guards) store.exec(`DROP TRIGGER ${quote(name)}`);
  work();
  for (const { sql } of guards) store.exec(sql);
}

function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
