import { type Ended, INTERRUPTED, runChild } from "../child.ts";
import { UserError } from "../errors.ts";
import { SHELL } from "../install/probe.ts";
import type { Patient } from "./finding.ts";

const PATIENCE_MS = 20_000;

/** Runs a shell line with its caches in the scratch folder. One that hangs counts as a failure. */
export async function tryCommand(
  { scratch }: Patient,
  command: string,
  { env, input }: { env?: Record<string, string>; input?: string } = {},
): Promise<Ended> {
  try {
    return await runChild("It", [SHELL, "-c", command], {
      cwd: scratch,
      env: { DENO_DIR: scratch, DENO_NO_UPDATE_CHECK: "1", NO_COLOR: "1", ...env },
      input,
      timeoutMs: PATIENCE_MS,
    });
  } catch (error) {
    if (!(error instanceof UserError) || error.exitCode === INTERRUPTED) throw error;
    return { code: 1, stdout: "", stderr: error.message };
  }
}
