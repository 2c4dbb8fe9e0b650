/** Running this checkout's `compound`, as cheaply as a command line allows. */

import { type Finished, run, type RunOptions, withoutUnset } from "../process.ts";
import { runWarm } from "./warm.ts";

/** These depend on the files that they run from, hand over to another program, or read stdin. */
const NEED_OWN_PROCESS = ["install", "update", "rollback", "uninstall", "doctor", "import"];

/** The words that start `compound` as a process of its own. */
export async function compoundCommand(): Promise<string[]> {
  // Loaded late, since every sandbox imports this module and most start no process.
  const { prebuilt } = await import("../built_release.ts");
  return [Deno.execPath(), "run", "-A", "-q", "--no-config", await prebuilt()];
}

/** Give `stdin` or `signal` to have a process that runs nothing else. */
export async function runCompound(
  args: readonly string[],
  options: RunOptions & { cwd: string },
): Promise<Finished> {
  const { cwd, env = {}, stdin, signal } = options;
  if (stdin === undefined && !signal && !NEED_OWN_PROCESS.includes(args[0]!)) {
    return await runWarm({ args, cwd, env: withoutUnset(env) });
  }
  const [program, ...start] = await compoundCommand();
  return await run(program!, [...start, ...args], options);
}
