/** Handing work on a store to another thread. */

import { hasBulkyLog } from "../../store/log.ts";
import type { Store } from "../../store/store.ts";
import type { Grouping } from "./group_share.ts";
import type { Scanned, Work } from "./scan_share.ts";

/** What a worker is sent: the store's path, and work to share in. With none it merges the log. */
export interface WorkerTask {
  path: string;
  work?: Work;
  grouping?: Grouping;
}

/** `done` resolves to what the worker read, or to undefined if it read nothing or failed. */
export function startWorker(
  task: WorkerTask,
): { done: Promise<Scanned | undefined> } & Disposable {
  // The installer bundles the worker apart, and puts it beside the CLI's bundle.
  const entry = new URL(`scan_worker${import.meta.url.slice(-3)}`, import.meta.url);
  const worker = new Worker(entry, { type: "module" });
  worker.postMessage(task);
  const done = new Promise<Scanned | undefined>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(undefined);
    };
  });
  return { done, [Symbol.dispose]: () => worker.terminate() };
}

/** Merges a bulky log while the caller goes on. That is mostly waiting for the disk. */
export function mergeLogMeanwhile(store: Store): AsyncDisposable {
  const stack = new AsyncDisposableStack();
  if (hasBulkyLog(store)) {
    const worker = stack.use(startWorker({ path: store.path }));
    stack.defer(async () => void await worker.done);
  }
  return stack;
}
