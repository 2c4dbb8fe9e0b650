import { join } from "node:path";
import { namesIn } from "../../base/files/entries.ts";
import { Store } from "../../store/store.ts";

const LOG = "-wal";

/**
 * Merges the logs of Deno's caches into their databases. Deno leaves what it compiled in SQLite's
 * log, and every later start reads all of that log again.
 */
export function compactCodeCache(folder: string): void {
  for (const name of namesIn(folder).filter((name) => name.endsWith(LOG))) {
    let cache: Store | undefined;
    try {
      cache = new Store(join(folder, name.slice(0, -LOG.length)), () => 0);
      cache.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch {
      // It is in use, or in a form that we do not know. Either way it only stays a little slower.
    } finally {
      cache?.[Symbol.dispose]();
    }
  }
}
