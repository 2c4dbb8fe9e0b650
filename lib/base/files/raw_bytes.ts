/** Searching and overwriting the bytes of a file of any size and kind. */

import { Buffer } from "node:buffer";

const CHUNK_BYTES = 4 << 20;
/** What is sought is no longer than this, so one of the overlapping chunks holds it whole. */
const OVERLAP_BYTES = 128 << 10;

/** Whether a file has a match. The pattern sees each byte as one character. */
export function holdsBytes(path: string, pattern: RegExp): boolean {
  using file = Deno.openSync(path);
  return chunksOf(file).some(({ bytes }) => bytes.search(pattern) >= 0);
}

/** Changes a file in place, and says whether it did. `change` must keep the length. */
export function overwriteBytes(path: string, change: (bytes: string) => string): boolean {
  using file = Deno.openSync(path, { read: true, write: true });
  let isChanged = false;
  for (const { offset, bytes } of chunksOf(file)) {
    const changed = change(bytes);
    if (changed === bytes) continue;
    file.seekSync(offset, Deno.SeekMode.Start);
    let rest: Uint8Array = Buffer.from(changed, "latin1");
    while (rest.length > 0) rest = rest.subarray(file.writeSync(rest));
    isChanged = true;
  }
  if (isChanged) file.syncSync();
  return isChanged;
}

/** The UTF-8 bytes of a text, each as one character. */
export function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function* chunksOf(file: Deno.FsFile): Generator<{ offset: number; bytes: string }> {
  const { size } = file.statSync();
  const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES + OVERLAP_BYTES));
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    file.seekSync(offset, Deno.SeekMode.Start);
    let filled = 0;
    for (let count; filled < buffer.length && (count = file.readSync(buffer.subarray(filled)));) {
      filled += count;
    }
    yield { offset, bytes: buffer.toString("latin1", 0, filled) };
  }
}
