/** One thread's share of a scan. All threads run this same loop, and take jobs from one counter. */

import type { Store } from "../store/store.ts";
import type { Unreadable } from "./find_transcripts.ts";
import { type Depth, Indexer } from "./indexer.ts";
import { type Job, readSlice, type Slice } from "./slice.ts";

/** What a scan read. Files with nothing new in them are not counted. */
export interface Scanned {
  files: number;
  bytes: number;
  skippedLines: number;
  unreadable: Unreadable[];
}

/** The work of a scan, as every thread sees it. */
export interface Work {
  jobs: readonly Job[];
  depth: Depth;
  /** In shared memory: the next job to take, and the kilobytes that are done. */
  counters: Int32Array;
}

export const NEXT_JOB = 0;
export const KILOBYTES_DONE = 1;

const SLICE_BYTES = 16 << 20;
const ROWS_PER_SAVE = 1500;
const SAVES_PER_COLLECTION = 8;

// Just after a save next to nothing is alive, so collecting is cheap. Left to choose its own time, V8
// lets each thread's heap grow to five times the size. The launcher asks for this function.
const collectGarbage = (globalThis as { gc?: () => void }).gc;

/** Reads and saves transcripts until none is left to take. */
export function scanShare(
  store: Store,
  { jobs, depth, counters }: Work,
  onStep?: () => void,
): Scanned {
  const indexer = new Indexer(store, depth);
  const scanned: Scanned = { files: 0, bytes: 0, skippedLines: 0, unreadable: [] };
  const take = (): Job | undefined => jobs[Atomics.add(counters, NEXT_JOB, 1)];
  let unsaved: Slice[] = [];
  let rows = 0;
  let saves = 0;
  for (let job = take(); job;) {
    const slice = readSlice(job, SLICE_BYTES);
    if (slice.problem !== undefined) {
      scanned.unreadable.push({ path: job.path, problem: slice.problem });
    } else if (slice.finished) scanned.files++;
    scanned.bytes += slice.bytes;
    scanned.skippedLines += slice.skippedLines;
    unsaved.push(slice);
    rows += 1 + slice.calls.length + slice.usage.length;
    job = slice.finished ? take() : slice.job;
    if (rows >= ROWS_PER_SAVE || !job) {
      indexer.save(unsaved);
      [unsaved, rows] = [[], 0];
      if (++saves % SAVES_PER_COLLECTION === 0) collectGarbage?.();
    }
    Atomics.add(counters, KILOBYTES_DONE, slice.bytes / 1000);
    onStep?.();
  }
  return scanned;
}
