/** Replacing a damaged store, and restoring from it what a scan cannot make again. */

import { join } from "node:path";
import { entryAt, namesIn, unlessMissing } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { allLessons, saveLesson } from "../../learn/lessons/catalog.ts";
import { adoptClosedForges } from "../../skills/forge/catch_up.ts";
import { damageIn, JSON_COLUMNS } from "../../store/damage.ts";
import {
  openStore,
  requireUsableStore,
  SET_ASIDE,
  setAside,
  SIDE_FILES,
  storePath,
} from "../../store/open.ts";
import { remaskAll } from "../../store/remask.ts";
import type { Store } from "../../store/store.ts";
import { readTable, type Row, unlessGarbled } from "./rows.ts";
import { viewsOf } from "./views.ts";

interface Table {
  /** For a table whose ids are mere counters: the columns by which a row is known. */
  knownBy?: readonly string[];
}

/** The index of calls and usage is not here: its rows hang together, and a scan makes it again. */
const TABLES: Record<string, Table> = {
  lessons: {},
  ledger: { knownBy: ["at", "kind", "lineage", "detail"] },
  decisions: {},
  suspensions: {},
  evidence: {},
  candidates: {},
  deliveries: { knownBy: ["at", "lesson", "session", "agent", "form"] },
  nudges: { knownBy: ["at", "kind", "subject", "session"] },
  forges: {},
  reviews: {},
  checkouts: {},
  prompts: {},
  themes: {},
};

export interface Repair {
  /** Where the damaged store is from now on. */
  keptAs: string;
  /** For each table, how many rows came back. */
  restored: Record<string, number>;
  /** The tables of which some rows, or all, could not be read. */
  incomplete: string[];
}

/** Sets the store aside if it is damaged, and empties each one that was set aside into the new one. */
export function repairStore(home: Home): Repair[] {
  const { state } = home;
  requireUsableStore(state);
  if (entryAt(storePath(state)) && damageIn(state)) setAside(storePath(state));
  // The newest comes first, because a row that the store has already stays as it is.
  const repairs = namesIn(state).filter((name) => SET_ASIDE.test(name)).reverse().map((name) => {
    using store = openStore(state);
    const outcome = restore(store, home, join(state, name));
    const keptAs = join(state, name.replace("damaged", "salvaged"));
    for (const suffix of SIDE_FILES) {
      unlessMissing(() => Deno.renameSync(join(state, name + suffix), keptAs + suffix));
    }
    return { keptAs, ...outcome };
  });
  // The rows may be from before the present masking.
  if (repairs.length > 0) remaskAll(state);
  return repairs;
}

function restore(store: Store, home: Home, damaged: string): Omit<Repair, "keptAs"> {
  const restored = Object.fromEntries(Object.keys(TABLES).map((table) => [table, 0]));
  const incomplete = new Set(Object.keys(TABLES));
  for (const view of viewsOf(damaged)) {
    // A table that reads well may still lack rows, if the log is older than the file.
    for (const table of view.isGuess ? incomplete : Object.keys(TABLES)) {
      const { rows, whole } = readTable(view.store, table);
      const json = JSON_COLUMNS[table];
      const parsable = rows.filter((row) =>
        !json || unlessGarbled(() => JSON.parse(String(row[json])))
      );
      restored[table]! += addRows(store, table, parsable);
      if (whole && parsable.length === rows.length) incomplete.delete(table);
    }
  }
  store.transaction(() => {
    // Saving a lesson indexes its triggers. A shared one is loaded from its file again.
    for (const lesson of allLessons(store)) if (!lesson.shared) saveLesson(store, lesson);
    adoptClosedForges(store, home);
    // A backtest goes on from its place in the index of calls, which starts afresh.
    store.run("UPDATE candidates SET tested = 0, caught = 0, interrupted = 0");
  });
  return { restored, incomplete: [...incomplete] };
}

/** Adds the rows that are well formed and new, and counts them. */
function addRows(store: Store, table: string, rows: readonly Row[]): number {
  const { knownBy } = TABLES[table]!;
  const keyOf = (row: Row): string => JSON.stringify(knownBy?.map((column) => row[column]));
  const columns = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table)
    .map(({ name }) => name).filter((name) => !knownBy || name !== "id");
  const sql = `INSERT OR IGNORE INTO ${table} (${columns}) VALUES (${columns.map(() => "?")})`;
  return store.transaction(() => {
    const known = new Set(knownBy && store.all<Row>(`SELECT ${knownBy} FROM ${table}`).map(keyOf));
    return rows.filter((row) =>
      !known.has(keyOf(row)) &&
      unlessGarbled(() => store.run(sql, ...columns.map((column) => row[column] ?? null)))
    ).length;
  });
}
