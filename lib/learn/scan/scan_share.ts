/** One thread's share of a scan. All threads run this same loop, and take jobs from one counter. */

import { COMMAND_WAIT_MS } from "../../base/limits.ts";
import type { Store } from "../../store/store.ts";
import type { Unreadable } from "../history/find_transcripts.ts";
import { Indexer } from "./indexer.ts";
import type { Depth } from "./plan.ts";
import { type Job, readSlice } from "./slice.ts";

/** What a scan read. Files with nothing new in them are not counted. */
export interface Scanned {
  files: number;
  bytes: number;
  skippedLines: number;
  unreadable: Unreadable[];
  /** New files in which no record was recognised. */
  unrecognised: string[];
}

/** The work of a scan, as every thread sees it. */
export interface Work {
  jobs: readonly Job[];
  depth: Depth;
  /** In shared memory, at the places that `COUNTER` names. */
  counters: Int32Array;
}

export const COUNTER = { nextJob: 0, kilobytesDone: 1, saving: 2 } as const;

const SLICE_BYTES = 16 << 20;
const ROWS_PER_SAVE = 3000;
/** With this many rows in hand, a thread stops reading and waits for its turn to save. */
const MOST_ROWS = 2 * ROWS_PER_SAVE;

/** Reads and saves transcripts until none is left to take. */
export function scanShare(
  store: Store,
  { jobs, depth, counters }: Work,
  onStep?: () => void,
): Scanned {
  const indexer = new Indexer(store, depth);
  const scanned: Scanned = {
    files: 0,
    bytes: 0,
    skippedLines: 0,
    unreadable: [],
    unrecognised: [],
  };
  const take = (): Job | undefined => jobs[Atomics.add(counters, COUNTER.nextJob, 1)];
  let unsaved = 0;
  for (let job = take(); job;) {
    const slice = readSlice(job, SLICE_BYTES);
    if (slice.problem !== undefined) {
      scanned.unreadable.push({ path: job.path, problem: slice.problem });
    } else if (slice.finished) scanned.files++;
    if (slice.isUnrecognised) scanned.unrecognised.push(job.path);
    scanned.bytes += slice.bytes;
    scanned.skippedLines += slice.skippedLines;
    indexer.stage(slice);
    unsaved += 1 + slice.calls.length + slice.usage.length + slice.typed.length;
    job = slice.finished ? take() : slice.job;
    const isFree = Atomics.load(counters, COUNTER.saving) === 0;
    if (!job || unsaved >= (isFree ? ROWS_PER_SAVE : MOST_ROWS)) {
      inTurn(counters, () => indexer.save());
      unsaved = 0;
    }
    Atomics.add(counters, COUNTER.kilobytesDone, slice.bytes / 1000);
    onStep?.();
  }
  return scanned;
}

/**
 * Saves while no other thread does. SQLite's own lock is let go before a checkpoint, and a log that
 * is written to during one cannot start afresh: every later commit would then bring another.
 */
function inTurn(counters: Int32Array, save: () => void): void {
  while (Atomics.exchange(counters, COUNTER.saving, 1) === 1) {
    // A thread that died in its turn must not stop the rest.
    if (Atomics.wait(counters, COUNTER.saving, 1, COMMAND_WAIT_MS) === "timed-out") break;
  }
  try {
    save();
  } finally {
    Atomics.store(counters, COUNTER.saving, 0);
    Atomics.notify(counters, COUNTER.saving);
  }
}
