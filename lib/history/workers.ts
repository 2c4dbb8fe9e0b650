/** Handing work on a store to another thread. */

import { logBytes } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import type { Scanned, Work } from "./scan_share.ts";

/** What a worker is sent: the store's path, and a scan to share in. With none it merges the log. */
export interface Errand {
  path: string;
  work?: Work;
}

/** A shorter log is merged in less time than a thread takes to start. */
const LOG_WORTH_A_THREAD = 32 << 20;

/** `done` resolves to what the worker read, or to undefined if it read nothing or failed. */
export function startWorker(errand: Errand): { done: Promise<Scanned | undefined> } & Disposable {
  // The installer bundles the worker apart, and puts it beside the CLI's bundle.
  const entry = new URL(`scan_worker${import.meta.url.slice(-3)}`, import.meta.url);
  const worker = new Worker(entry, { type: "module" });
  worker.postMessage(errand);
  const done = new Promise<Scanned | undefined>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(undefined);
    };
  });
  return { done, [Symbol.dispose]: () => worker.terminate() };
}

/**
 * Merges the log of a large scan into the store while the caller goes on. That is mostly waiting for
 * the disk, which closing the store would otherwise do at the very end.
 */
export function mergeLogMeanwhile(store: Store): AsyncDisposable {
  const stack = new AsyncDisposableStack();
  if (logBytes(store) >= LOG_WORTH_A_THREAD) {
    const worker = stack.use(startWorker({ path: store.path }));
    stack.defer(async () => void await worker.done);
  }
  return stack;
}
