/** When a hook last did its work. Only the session hook writes this, so no call pays for it. */

import type { Store } from "../../store/store.ts";

export function noteFired(store: Store, at: number): void {
  store.run("REPLACE INTO meta VALUES ('last_fired', ?)", at);
}

/** The later of that, and of the newest call if a hook recorded it. Undefined for never. */
export function lastFired(store: Store): number | undefined {
  return store.get<{ at: number | null }>(
    `SELECT max(at) AS at FROM (
       SELECT value AS at FROM meta WHERE key = 'last_fired'
       UNION ALL
       SELECT indexed FROM calls WHERE seq = (SELECT max(seq) FROM calls) AND transcript IS NULL)`,
  )?.at ?? undefined;
}
