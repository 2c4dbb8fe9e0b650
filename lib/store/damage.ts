/** Looking through the whole store for damage. */

import { messageOf } from "../base/errors.ts";
import { inspectStore } from "./open.ts";
import { DamagedStore, type Store } from "./store.ts";

/** By table, the column that holds JSON. SQLite's own check does not see a garbled text. */
export const JSON_COLUMNS: Record<string, string> = {
  lessons: "triggers",
  ledger: "detail",
  evidence: "proposal",
  candidates: "proposal",
  prompts: "steps",
  themes: "matcher",
};

/** The first thing that is wrong in the store. Undefined if it is sound. */
export function damageIn(state: string): string | undefined {
  try {
    return inspectStore(state, (store) => garbledRow(store) ?? brokenPage(store));
  } catch (error) {
    if (!(error instanceof DamagedStore)) throw error;
    return messageOf(error.cause);
  }
}

function garbledRow(store: Store): string | undefined {
  const [table] =
    Object.entries(JSON_COLUMNS).find(([table, column]) =>
      store.get("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column) &&
      store.get(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`)
    ) ?? [];
  return table && `a row of ${table} is garbled`;
}

function brokenPage(store: Store): string | undefined {
  const { integrity_check: verdict } = store.get<{ integrity_check: string }>(
    "PRAGMA integrity_check(1)",
  )!;
  return verdict === "ok" ? undefined : verdict;
}
