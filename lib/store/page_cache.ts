import type { Store } from "./store.ts";

/** For the rest of a command that reads most pages only once. Fresh memory costs more than a read. */
export function shrinkPageCache(store: Store): void {
  store.exec("PRAGMA cache_size = -1000");
}
