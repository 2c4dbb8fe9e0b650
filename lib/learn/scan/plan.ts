/** Finding what is unread in some transcripts. */

import { inBatches, inBursts } from "../../store/bulk.ts";
import { undoFutureSweep } from "../../store/clock.ts";
import type { Store } from "../../store/store.ts";
import type { TranscriptFile } from "../history/find_transcripts.ts";
import { versionOf } from "../sources/sources.ts";
import type { Cursor, Job } from "./slice.ts";

/**
 * How much of a transcript a pass takes. `usage` is the quickest, and keeps a cursor of its own so
 * that the calls are still read later. `evidence` mines the calls while they are in hand.
 */
export type Depth = "usage" | "calls" | "evidence";

interface Known {
  key: number;
  id: number;
  stamp: string | null;
  cursor: string | null;
  usage_stamp: string | null;
  usage_cursor: string | null;
}

const FILES_PER_STATEMENT = 1000;

/** Raise the number when the index takes more from a transcript, and every one is read again. */
export const INDEX_VERSION = `3,${versionOf("inMessage")}`;

/** Changes when a file or the index version does. */
export function stampOf({ size, modified }: Pick<Job, "size" | "modified">): string {
  return `${size}@${modified}@${INDEX_VERSION}`;
}

/** A job for each file that has changed. A new file is given its number, in the order of `files`. */
export function planJobs(
  store: Store,
  files: readonly TranscriptFile[],
  depth: Depth = "calls",
): Job[] {
  undoFutureSweep(store);
  const changed = changedFiles(store, files, depth);
  const jobs: Job[] = [];
  inBursts(store, inBatches(changed, FILES_PER_STATEMENT), (batch) => {
    const paths = JSON.stringify(batch.map(({ path }) => path));
    store.run("INSERT OR IGNORE INTO transcripts (path) SELECT value FROM json_each(?)", paths);
    const known = store.all<Known>(
      `SELECT key, transcripts.id, stamp, cursor, usage_stamp, usage_cursor
       FROM json_each(?) CROSS JOIN transcripts ON transcripts.path = value`,
      paths,
    );
    for (const row of known) jobs.push(jobFor(batch[row.key]!, row, depth));
  });
  return jobs;
}

function changedFiles(
  store: Store,
  files: readonly TranscriptFile[],
  depth: Depth,
): TranscriptFile[] {
  // In an object, each path and stamp reaches the query as a column, with no further parsing.
  const stamps = files.map((file) => `${JSON.stringify(file.path)}:"${stampOf(file)}"`);
  const { digits } = store.get<{ digits: string }>(
    `SELECT group_concat(EXISTS (
       SELECT 1 FROM transcripts WHERE transcripts.path = key
         AND (stamp = value OR ? AND usage_stamp = value)), '') AS digits
     FROM json_each(?)`,
    ...[Number(depth === "usage"), `{${stamps.join()}}`],
  )!;
  return files.filter((_, index) => digits[index] === "0");
}

function jobFor(file: TranscriptFile, known: Known, depth: Depth): Job {
  const { path, size, modified, lacksNote } = file;
  const job = { id: known.id, path, size, modified, lacksNote };
  const saved = [known.cursor, known.usage_cursor]
    .map((text): Cursor & { version?: string } | undefined => text ? JSON.parse(text) : undefined);
  // Calls, uses and markers have keys, so reading them again adds nothing twice.
  const [cursor, counted] = saved.map((each) => each?.version === INDEX_VERSION ? each : undefined);
  const recounts = !cursor && !counted && saved.some(Boolean);
  if (depth !== "usage") {
    const isCounted = known.usage_stamp === stampOf(file);
    return { ...job, cursor, recounts, without: isCounted ? "usage" : undefined };
  }
  const further = (counted?.offset ?? 0) > (cursor?.offset ?? 0) ? counted : cursor;
  return { ...job, cursor: further, recounts, without: "calls" };
}
