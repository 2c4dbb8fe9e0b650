/** A worker thread's entry point: does a share of the scan that it is sent. */

import { parentOf } from "../paths.ts";
import { openStore } from "../store/open.ts";
import { scanShare, type Work } from "./scan_share.ts";

addEventListener("message", (event) => {
  const { path, work } = (event as MessageEvent<{ path: string; work: Work }>).data;
  const thread = self as unknown as Pick<Worker, "postMessage">;
  try {
    using store = openStore(parentOf(path));
    thread.postMessage(scanShare(store, work));
  } catch {
    // What this thread left unread is still marked so. The main thread meets the same trouble
    // there, and can explain it: an error loses its class on the way between threads.
    thread.postMessage(null);
  }
});
