/** Bringing the index up to date with a whole history. */

import { inputListBeside } from "../../host/input_list.ts";
import { hasBulkyLog, mergeLog } from "../../store/log.ts";
import type { Store } from "../../store/store.ts";
import { findTranscripts, type Found } from "../history/find_transcripts.ts";
import { markIfSourcesChanged } from "../queue/mine.ts";
import { applyPromptSetting } from "../themes/setting.ts";
import { scanInputList } from "./input_list.ts";
import { type Depth, planJobs } from "./plan.ts";
import { COUNTER, type Scanned, scanShare, type Work } from "./scan_share.ts";
import { unreadBytes } from "./slice.ts";
import { startWorker } from "./workers.ts";

export interface ScanOptions {
  onProgress?: (done: number, total: number) => void;
  /** How many threads read. By default one for a small history, and one a core for a large one. */
  threads?: number;
  depth?: Depth;
  /** What is at the paths, if the caller has just looked. */
  found?: Found;
  /** The caller will see to the log, with `mergeLogMeanwhile`. */
  mergeLater?: boolean;
}

const BYTES_PER_THREAD = 32 << 20;
// Threads take turns at the store, and each costs memory.
const MAX_THREADS = 3;

/** Reads what is new in the transcripts at or below `paths`. */
export async function scan(
  store: Store,
  paths: readonly string[],
  options: ScanOptions = {},
): Promise<Scanned> {
  const { files, unreadable } = options.found ?? findTranscripts(paths);
  const { depth = "calls" } = options;
  // A new index is mined as it is read, and must not then be taken for one that older sources saw.
  markIfSourcesChanged(store);
  applyPromptSetting(store);
  const jobs = planJobs(store, files, depth);
  const total = jobs.reduce((sum, job) => sum + unreadBytes(job), 0);
  const useful = Math.min(total / BYTES_PER_THREAD, jobs.length, navigator.hardwareConcurrency);
  const { onProgress, threads = Math.floor(Math.min(useful, MAX_THREADS)) } = options;

  const shared = new SharedArrayBuffer(Object.keys(COUNTER).length * Int32Array.BYTES_PER_ELEMENT);
  const work: Work = { jobs, depth, counters: new Int32Array(shared) };
  const report = (): void =>
    onProgress?.(Math.min(Atomics.load(work.counters, COUNTER.kilobytesDone) * 1000, total), total);
  using workers = new DisposableStack();
  const others = Array.from(
    { length: threads - 1 },
    () => workers.use(startWorker({ path: store.path, work })).done,
  );
  const own = scanShare(store, work, report);
  const shares = await Promise.all(others);
  // What a worker that failed had taken is still unread.
  const retried = shares.includes(undefined)
    ? await scan(store, paths, { threads: 1, depth })
    : undefined;
  if (depth !== "usage") {
    for (const list of paths.flatMap((path) => inputListBeside(path) ?? [])) {
      scanInputList(store, list, files);
    }
  }
  if (!options.mergeLater && hasBulkyLog(store)) mergeLog(store);

  const all = [own, ...shares, retried].filter((share) => share !== undefined);
  const sum = (key: "files" | "bytes" | "skippedLines"): number =>
    all.reduce((count, share) => count + share[key], 0);
  return {
    files: sum("files"),
    bytes: sum("bytes"),
    skippedLines: sum("skippedLines"),
    unrecognised: all.flatMap((share) => share.unrecognised),
    unreadable: retried?.unreadable ?? [...unreadable, ...all.flatMap((share) => share.unreadable)],
  };
}
