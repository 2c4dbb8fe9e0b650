/** An output that was too long for the model, and that the host saved to a file. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { SAVED_OUTPUT_BYTES } from "./limits.ts";

/** Both ends of it. Whatever else the model read of it is in the transcript. */
export function savedOutput(path: string | undefined): string {
  if (path === undefined) return "";
  return unlessSystemError(() => {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile) return "";
    using file = Deno.openSync(path);
    const bytes = new Uint8Array(Math.min(size, SAVED_OUTPUT_BYTES));
    return [...new Set([0, size - bytes.length])].map((start) => {
      file.seekSync(start, Deno.SeekMode.Start);
      return `\n${new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0))}`;
    }).join("");
  }) ?? "";
}
