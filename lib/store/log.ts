/** SQLite's log of changes, and when it is merged into the store. */

import { COMMAND_WAIT_MS } from "../base/limits.ts";
import { pause, type Store } from "./store.ts";

/**
 * For every connection that writes. A scan changes the same scattered pages again and again, and each
 * merge would write and sync them once more, so SQLite is left to start one only at 400 MB.
 */
export const LOGGING = "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 100000";

const BULKY_BYTES = 32 << 20;

/** The size of a store's log. One in memory has none, nor has one that was put back from a backup. */
export function logBytes(store: Store): number {
  try {
    return Deno.statSync(`${store.path}-wal`).size;
  } catch {
    return 0;
  }
}

/** Whether the log is too long to be left to the closing of the store, which locks hooks out. */
export function hasBulkyLog(store: Store): boolean {
  return logBytes(store) >= BULKY_BYTES;
}

/** Merges the log without holding up any other connection. */
export function mergeLog(store: Store): void {
  // SQLite syncs the store only after a merge during which nothing was written: a short one.
  store.exec("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(PASSIVE)");
}

/** Merges the whole log and cuts it to nothing. False if others kept using it for `waitMs`. */
export function emptyLog(store: Store, waitMs: number = COMMAND_WAIT_MS): boolean {
  const deadline = performance.now() + waitMs;
  while (store.all<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")[0]!.busy) {
    if (performance.now() >= deadline) return false;
    pause(1 + Math.random() * 3);
  }
  return true;
}
