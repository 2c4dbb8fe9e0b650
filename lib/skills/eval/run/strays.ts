/**
 * Ending what a program left running. A host starts each command in a session of its own, so its
 * process group does not reach them. They do inherit its environment, and so can be marked.
 */

import { sendSignal } from "../../../base/child.ts";
import { namesIn, unlessSystemError } from "../../../base/files/entries.ts";

export const MARK = "COMPOUND_ATTEMPT";

/** A process may start another while it is being found. */
const ROUNDS = 5;

export function killMarked(mark: string): void {
  for (let round = 0; round < ROUNDS; round++) {
    const pids = processesWith(`${MARK}=${mark}`);
    if (pids.length === 0) return;
    for (const pid of pids) sendSignal(pid, "SIGKILL");
  }
}

function processesWith(variable: string): number[] {
  if (Deno.build.os === "linux") {
    return namesIn("/proc").map(Number).filter((pid) =>
      pid > 0 &&
      unlessSystemError(() => Deno.readTextFileSync(`/proc/${pid}/environ`))?.includes(variable)
    );
  }
  if (Deno.build.os !== "darwin") return [];
  const { stdout } = new Deno.Command("/bin/ps", { args: ["-xEww", "-o", "pid=,command="] })
    .outputSync();
  return new TextDecoder().decode(stdout).split("\n")
    .filter((line) => line.includes(variable)).map((line) => parseInt(line))
    .filter((pid) => pid > 0);
}
