/** Bringing the index up to date with a whole history. */

import type { Store } from "../store/store.ts";
import { findTranscripts, type Unreadable } from "./find_transcripts.ts";
import { Indexer } from "./indexer.ts";
import { type Job, readSlice, type Slice } from "./slice.ts";

/** What one scan read. Files with nothing new in them are not counted. */
export interface Scanned {
  files: number;
  bytes: number;
  skippedLines: number;
  unreadable: Unreadable[];
}

export interface ScanOptions {
  onProgress?: (done: number, total: number) => void;
  /** Unread bytes from which worker threads repay their start-up. */
  threadsFrom?: number;
}

const BATCH_BYTES = 4 << 20;
const THREADS_FROM_BYTES = 48 << 20;
// One thread writes the store, and cannot keep up with more readers than this.
const MAX_THREADS = 3;

function unreadBytes(job: Job): number {
  const offset = job.cursor?.offset ?? 0;
  return offset <= job.size ? job.size - offset : job.size;
}

/** Reads what is new in the transcripts at or below `paths`. */
export async function scan(
  store: Store,
  paths: readonly string[],
  { onProgress, threadsFrom = THREADS_FROM_BYTES }: ScanOptions = {},
): Promise<Scanned> {
  const { files, unreadable } = findTranscripts(paths);
  const indexer = new Indexer(store);
  const waiting = indexer.plan(files).reverse();
  const total = waiting.reduce((sum, job) => sum + unreadBytes(job), 0);
  const scanned: Scanned = { files: 0, bytes: 0, skippedLines: 0, unreadable };

  function nextBatch(): Job[] {
    const batch: Job[] = [];
    for (let bytes = 0; bytes < BATCH_BYTES && waiting.length > 0;) {
      batch.push(waiting.pop()!);
      bytes += unreadBytes(batch.at(-1)!) + 4096;
    }
    return batch;
  }

  function save(slices: Slice[]): void {
    indexer.save(slices);
    for (const { job, finished, bytes, skippedLines, problem } of slices) {
      if (problem !== undefined) unreadable.push({ path: job.path, problem });
      else if (finished) scanned.files++;
      else waiting.push(job);
      scanned.bytes += bytes;
      scanned.skippedLines += skippedLines;
    }
    onProgress?.(Math.min(scanned.bytes, total), total);
  }

  if (total < threadsFrom) {
    while (waiting.length > 0) save(nextBatch().map((job) => readSlice(job, BATCH_BYTES)));
  } else await readInThreads(nextBatch, save);
  return scanned;
}

async function readInThreads(
  nextBatch: () => Job[],
  save: (slices: Slice[]) => void,
): Promise<void> {
  // The installer bundles the worker apart, and puts it beside the CLI's bundle.
  const entry = new URL(`scan_worker${import.meta.url.slice(-3)}`, import.meta.url);
  const count = Math.min(navigator.hardwareConcurrency, MAX_THREADS);
  const workers = Array.from({ length: count }, () => new Worker(entry, { type: "module" }));
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  let busy = 0;

  function feed(worker: Worker): void {
    const jobs = nextBatch();
    if (jobs.length === 0) return;
    busy++;
    worker.postMessage({ jobs, budget: BATCH_BYTES });
  }

  for (const worker of workers) {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.onmessage = ({ data }) => {
      try {
        save(JSON.parse(data));
        busy--;
        feed(worker);
        if (busy === 0) resolve();
      } catch (error) {
        reject(error);
      }
    };
  }
  // Each has batches in hand, so that it need not wait while this thread writes.
  for (let round = 0; round < 3; round++) workers.forEach(feed);
  try {
    if (busy > 0) await promise;
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
