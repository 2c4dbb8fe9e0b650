/** Whether an agent's next calls are of interest. While they are not, most start no Deno. */

import type { Origin } from "../../base/event.ts";
import { isTaken, releaseOnce, takeOnce } from "../../store/once.ts";
import { clearFolder, flagWatched } from "../../store/precheck_files.ts";
import type { Store } from "../../store/store.ts";

const KEY = "watch";

export function startWatching(store: Store, agent: Origin): void {
  takeOnce(store, agent, KEY);
  flagWatched(store, agent, true);
}

/** Makes the pre-check's flags those of the watches in the store, and no others. */
export function restoreWatchFlags(store: Store): void {
  clearFolder(store, "watched");
  const sql = "SELECT session, agent FROM claims WHERE key = ?";
  for (const agent of store.all<Origin>(sql, KEY)) flagWatched(store, agent, true);
}

export function isWatched(store: Store, agent: Origin): boolean {
  return isTaken(store, agent, KEY);
}

/** Ends the watch, unless a hook running beside this one has recorded a call after `lastSeen`. */
export function stopWatching(store: Store, agent: Origin, lastSeen: string | undefined): void {
  store.transaction(() => {
    const newer = store.get(
      `SELECT 1 FROM calls WHERE seq > (SELECT seq FROM calls WHERE id = ?) AND agent = ?
         AND +session = (SELECT id FROM sessions WHERE key = ?)`,
      ...[lastSeen ?? null, agent.agent, agent.session],
    );
    if (newer) return;
    releaseOnce(store, agent, KEY);
    flagWatched(store, agent, false);
  });
}
