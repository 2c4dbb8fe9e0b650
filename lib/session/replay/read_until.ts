import type { Event } from "../../base/event.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { type Line, TranscriptReader } from "../../host/transcript.ts";
import { readLines } from "../../learn/history/lines.ts";
import { isPlayed, PLAYED } from "./played.ts";

/**
 * Gives `isLast` a transcript's played events until it says yes, looking at about `step` bytes at a
 * time. `at` is the time of records that have none. Returns the lines skipped.
 */
export function readUntil(
  path: string,
  { at, step }: { at: number; step: number },
  isLast: (event: Event) => boolean,
): number {
  using file = Deno.openSync(path);
  let stopped = false;
  const reader = new TranscriptReader(
    { session: sessionOfPath(path), agent: "", cwd: "", at },
    (event) => stopped ||= isPlayed(event) && isLast(event),
    PLAYED,
  );
  const lines = { read: (line: Line) => stopped || reader.read(line), skip: () => reader.skip() };
  for (let offset = 0, finished = false; !stopped && !finished;) {
    ({ offset, finished } = readLines(file, offset, step, lines));
  }
  reader.finish();
  return reader.skippedLines;
}
