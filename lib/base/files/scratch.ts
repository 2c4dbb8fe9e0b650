import { tmpdir } from "node:os";
import { unlessSystemError } from "./entries.ts";
import { withFileErrors } from "./file_errors.ts";

/** A temporary folder that is removed when it is disposed. Its name tells a model nothing. */
export function scratchFolder(): Disposable & { path: string } {
  const path = withFileErrors(tmpdir(), "write", () => Deno.realPathSync(Deno.makeTempDirSync()));
  return {
    path,
    [Symbol.dispose]: () => unlessSystemError(() => Deno.removeSync(path, { recursive: true })),
  };
}
