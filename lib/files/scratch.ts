import { tmpdir } from "node:os";
import { unlessRefused } from "./entries.ts";
import { explained } from "./explained.ts";

/** A temporary folder that is removed when it is disposed. Its name tells a model nothing. */
export function scratchFolder(): Disposable & { path: string } {
  const path = explained(tmpdir(), "write", () => Deno.realPathSync(Deno.makeTempDirSync()));
  return {
    path,
    [Symbol.dispose]: () => unlessRefused(() => Deno.removeSync(path, { recursive: true })),
  };
}
