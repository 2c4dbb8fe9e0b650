/** The append-only record of what was decided. */

import type { Store } from "./store.ts";

/** Adds a row. `lineage` ties together everything that grew from one candidate or lesson. */
export function appendToLedger(
  store: Store,
  kind: string,
  lineage: string,
  detail: object,
  at: number = Date.now(),
): void {
  store.run(
    "INSERT INTO ledger (at, kind, lineage, detail) VALUES (?, ?, ?, ?)",
    at,
    kind,
    lineage,
    JSON.stringify(detail),
  );
}

/** The lineages that have ended in a skill. */
export function forgedLineages(store: Store): Set<string> {
  const rows = store.all<{ lineage: string }>("SELECT lineage FROM ledger WHERE kind = 'done'");
  return new Set(rows.map(({ lineage }) => lineage));
}
