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
