/** A process that the host starts, gives one payload and waits for: a hook, or the status line. */

import { MAX_PAYLOAD_BYTES } from "../lib/base/limits.ts";

/** Does all of such a process's work. */
export async function runBriefly(work: () => Promise<void>): Promise<void> {
  // This skips the runtime's tidying up. An earlier exit would keep Deno from saving its code cache.
  addEventListener("unload", () => Deno.exit(0));
  // If an error's stack reaches a bundle's top level, V8 parses all of it again to find the line.
  Error.stackTraceLimit = 0;
  await Promise.resolve().then(work);
}

export function readPayload(): string {
  let bytes = new Uint8Array(1 << 14);
  let size = 0;
  for (let count; (count = Deno.stdin.readSync(bytes.subarray(size))) !== null;) {
    size += count;
    if (size > MAX_PAYLOAD_BYTES) {
      // Even this is read to its end, or the host would meet a broken pipe.
      while (Deno.stdin.readSync(bytes) !== null);
      throw new RangeError("The payload is too large");
    }
    if (size === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(2 * size));
  }
  return new TextDecoder().decode(bytes.subarray(0, size));
}

export function writeAnswer(output: string | Uint8Array): void {
  let bytes = typeof output === "string" ? new TextEncoder().encode(output) : output;
  while (bytes.length > 0) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}
