import { type Ended, INTERRUPTED, runChild } from "../../base/child.ts";
import { UserError } from "../../base/errors.ts";
import { shell } from "../install/shell.ts";
import type { Installation } from "./finding.ts";

const TIMEOUT_MS = 20_000;

/** Runs a shell line with its caches in the scratch folder. One that hangs counts as a failure. */
export async function tryCommand(
  { scratch }: Installation,
  command: string,
  { env, input }: { env?: Record<string, string>; input?: string } = {},
): Promise<Ended> {
  try {
    return await runChild("It", [shell(), "-c", command], {
      cwd: scratch,
      env: { DENO_DIR: scratch, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1", ...env },
      input,
      timeoutMs: TIMEOUT_MS,
    });
  } catch (error) {
    if (!(error instanceof UserError) || error.exitCode === INTERRUPTED) throw error;
    return { code: 1, stdout: "", stderr: error.message };
  }
}
