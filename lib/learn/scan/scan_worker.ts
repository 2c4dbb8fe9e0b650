/** A worker thread's entry point: runs the task that it is sent. */

import { BULK_COMMIT_MS } from "../../base/limits.ts";
import { parentOf } from "../../base/paths.ts";
import { emptyLog, mergeLog } from "../../store/log.ts";
import { openStore } from "../../store/open.ts";
import { groupShare } from "./group_share.ts";
import { type Scanned, scanShare } from "./scan_share.ts";
import type { WorkerTask } from "./workers.ts";

addEventListener("message", (event) => {
  const thread = self as unknown as Pick<Worker, "postMessage">;
  thread.postMessage(run((event as MessageEvent<WorkerTask>).data));
});

/** The store is closed before the answer goes out, because the thread is ended once that arrives. */
function run({ path, work, grouping }: WorkerTask): Scanned | undefined {
  try {
    using store = openStore(parentOf(path));
    if (work) return scanShare(store, work);
    if (grouping) groupShare(store, grouping);
    else {
      mergeLog(store);
      // Freeing the file takes a while too, and would otherwise be left to the command's end.
      emptyLog(store, BULK_COMMIT_MS);
    }
  } catch {
    // An error loses its class between threads. The main thread retries the work, and explains it.
  }
  return undefined;
}
