/** Running git and gh from a hook. */

import { type ChildOptions, type Ended, runChild } from "../base/child.ts";

/** What a gate's lookups may take in all. After it, the gate allows. */
export const LOOKUP_MS = 5_000;

type Options = Pick<ChildOptions, "env" | "input"> & { deadline: number };

/** How a program ended, or undefined if it is not installed. Past the deadline this throws. */
export async function askProgram(
  command: readonly ["git" | "gh", ...string[]],
  { deadline, ...options }: Options,
): Promise<Ended | undefined> {
  const timeoutMs = Math.max(deadline - Date.now(), 0);
  try {
    return await runChild(command[0], command, { ...options, timeoutMs });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}
