/** Undoing a sweep that ran while the clock was far ahead. */

import { DAY_MS } from "../base/limits.ts";
import type { Store } from "./store.ts";

export function recordSweep(store: Store, now: number): void {
  store.run(
    `INSERT INTO meta VALUES ('swept', ?) ON CONFLICT DO UPDATE SET value = excluded.value
     WHERE excluded.value > value`,
    now,
  );
}

/** If the last sweep lies in the future, it took calls that had not expired: has them read again. */
export function undoFutureSweep(store: Store, now: number = Date.now()): void {
  const sql = "SELECT value - ?1 AS ahead FROM meta WHERE key = 'swept' AND value > ?1 + ?2";
  const ahead = store.get<{ ahead: number }>(sql, now, DAY_MS)?.ahead;
  if (ahead === undefined) return;
  store.transaction(() => {
    if (store.run("DELETE FROM meta WHERE key = 'swept'") === 0) return;
    // They now look as if another version had indexed them, so their usage is not counted twice.
    store.run(
      "UPDATE transcripts SET stamp = stamp || '?', cursor = json_remove(cursor, '$.version')",
    );
    store.run("UPDATE meta SET value = value - ? WHERE key = 'quiet_until'", ahead);
  });
}
