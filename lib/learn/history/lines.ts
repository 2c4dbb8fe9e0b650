/** Reading a transcript file, whole or from a position. */

import type { Event } from "../../base/event.ts";
import { parseObject } from "../../base/json.ts";
import { MAX_TRANSCRIPT_LINE_BYTES } from "../../base/limits.ts";
import { shortId } from "../../base/short_id.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { TranscriptReader, type Wanted } from "../../host/transcript.ts";

// Small enough to stay in the processor's cache, and for its text to be collected young.
const CHUNK_BYTES = 96 * 1024;
const NEWLINE = 0x0a;

/** Skimming needs `Buffer`, and a hook parses fewer bytes than this while that would load. */
export const WORTH_SKIMMING = 512 * 1024;

const decoder = new TextDecoder();
const spare = new Uint8Array(8 * CHUNK_BYTES);

/** Where a reading of a file ended. */
export interface Position {
  offset: number;
  /** The `tailHash` at `offset`. */
  seal: string;
}

/** Gives `onEvent` the events of a transcript, or of its first `budget` bytes. Returns the lines skipped. */
export function readEvents(
  path: string,
  wanted: readonly Wanted[],
  onEvent: (event: Event) => void,
  budget = Infinity,
): number {
  using file = Deno.openSync(path);
  const at = file.statSync().mtime?.getTime() ?? 0;
  const defaults = { session: sessionOfPath(path), agent: "", cwd: "", at };
  const reader = new TranscriptReader(defaults, onEvent, wanted);
  readLines(file, 0, budget, reader);
  reader.finish();
  return reader.skippedLines;
}

/**
 * Gives `reader` each line from `start`, until about `budget` bytes or the whole file is done.
 * Without `skims` a line has no raw text, and so is parsed.
 */
export function readLines(
  file: Deno.FsFile,
  start: number,
  budget: number,
  reader: Pick<TranscriptReader, "read" | "skip">,
  skims = true,
): { offset: number; finished: boolean } {
  file.seekSync(start, Deno.SeekMode.Start);
  let buffer = spare;
  let filled = 0;
  let offset = start;
  let dropped = 0;
  let from = 0;
  let end = 0;
  const decode = (): string => decoder.decode(new Uint8Array(buffer.buffer, from, end - from));

  while (offset - start < budget) {
    const count = file.readSync(buffer.subarray(filled, filled + Math.min(CHUNK_BYTES, budget)));
    if (count === null) {
      [from, end] = [0, dropped ? 0 : filled];
      // A last line with no line break is either whole or still being written.
      const isWhole = end > 0 && parseObject(decode()) !== undefined;
      if (isWhole) reader.read({ raw: "", decode });
      return { offset: offset + (isWhole ? end : 0), finished: true };
    }
    const last = buffer.subarray(filled, filled + count).lastIndexOf(NEWLINE);
    const whole = last < 0 ? 0 : filled + last + 1;
    filled += count;
    // Searching a string is several times faster than searching bytes, and Latin-1 is a plain copy.
    const text = skims ? globalThis.Buffer.from(buffer.buffer).toString("latin1", 0, whole) : "";
    for (from = 0; from < whole; from = end + 1, dropped = 0) {
      end = skims ? text.indexOf("\n", from) : buffer.indexOf(NEWLINE, from);
      if (dropped + end - from > MAX_TRANSCRIPT_LINE_BYTES) reader.skip();
      else reader.read({ raw: text.slice(from, end), decode });
      offset += dropped + end + 1 - from;
    }
    buffer.copyWithin(0, whole, filled);
    filled -= whole;
    if (dropped + filled > MAX_TRANSCRIPT_LINE_BYTES) [dropped, filled] = [dropped + filled, 0];
    if (filled === buffer.length) {
      const larger = new Uint8Array(Math.min(filled * 4, MAX_TRANSCRIPT_LINE_BYTES + CHUNK_BYTES));
      larger.set(buffer);
      buffer = larger;
    }
  }
  return { offset, finished: false };
}

const TAIL_BYTES = 256;

/** An id of the bytes before `offset`, which tells a file that has grown from a different one. */
export function tailHash(file: Deno.FsFile, offset: number): string {
  const bytes = new Uint8Array(Math.min(offset, TAIL_BYTES));
  file.seekSync(offset - bytes.length, Deno.SeekMode.Start);
  const count = file.readSync(bytes) ?? 0;
  // Spreading the bytes would go through an iterator.
  return shortId(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(0, count)));
}
