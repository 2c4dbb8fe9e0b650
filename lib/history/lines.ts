import { MAX_TRANSCRIPT_LINE_BYTES } from "../limits.ts";

const NEWLINE = 0x0a;
const CHUNK_BYTES = 1 << 19;
const chunk = new Uint8Array(CHUNK_BYTES);

/** How far a reading got. */
export interface Reached {
  /** The position after the last line that was read. */
  offset: number;
  /** The bytes after that, if the end of the file was reached. They have no line break. */
  rest?: Uint8Array;
  /** Lines that were passed over for their length. */
  tooLong: number;
}

/**
 * Gives `onLine` each whole line from `start`, until about `budget` bytes are done. The bytes that
 * it gets are valid only until it returns.
 */
export function readLines(
  file: Deno.FsFile,
  start: number,
  budget: number,
  onLine: (line: Uint8Array) => void,
): Reached {
  file.seekSync(start, Deno.SeekMode.Start);
  let buffer = chunk;
  let filled = 0;
  let offset = start;
  let tooLong = 0;
  let dropped = 0;
  while (offset - start < budget) {
    const count = file.readSync(buffer.subarray(filled, filled + CHUNK_BYTES));
    if (count === null) return { offset, tooLong, rest: buffer.subarray(0, dropped ? 0 : filled) };
    const view = buffer.subarray(0, filled + count);
    let from = 0;
    for (let end = view.indexOf(NEWLINE, filled); end >= 0; end = view.indexOf(NEWLINE, from)) {
      if (dropped + end - from > MAX_TRANSCRIPT_LINE_BYTES) tooLong++;
      else onLine(view.subarray(from, end));
      offset += dropped + end + 1 - from;
      dropped = 0;
      from = end + 1;
    }
    if (from > 0) buffer.copyWithin(0, from, view.length);
    filled = view.length - from;
    if (dropped + filled > MAX_TRANSCRIPT_LINE_BYTES) [dropped, filled] = [dropped + filled, 0];
    if (filled === buffer.length) {
      buffer = new Uint8Array(Math.min(filled * 4, MAX_TRANSCRIPT_LINE_BYTES + CHUNK_BYTES));
      buffer.set(view);
    }
  }
  return { offset, tooLong };
}
