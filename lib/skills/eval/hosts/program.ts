import { outputTail } from "../../../base/child.ts";
import { findProgram } from "../../../host/program.ts";
import type { RunProgram } from "../run/process.ts";
import type { Unavailable } from "./host.ts";

/** How to tell that a host's program will do. */
export interface ProgramRequirements {
  product: string;
  /** The arguments that print its help, and the flags that must be in that. */
  help: readonly string[];
  flags: readonly string[];
  env?: Record<string, string>;
}

/** Finds a live host's program, and asks it for its flags and its version. */
export async function examineProgram(
  executable: string,
  { product, help, flags, env }: ProgramRequirements,
  start: RunProgram,
): Promise<{ program: string; version: string | null } | Unavailable> {
  const program = findProgram(executable);
  if (!program) {
    return { unavailable: `${executable} was not found. Put it on PATH, or give --executable` };
  }
  const helped = await start([program, ...help], { env });
  if (helped.code !== 0) {
    return { unavailable: `${[program, ...help].join(" ")} failed${outputTail(helped)}` };
  }
  const known = new Set(helped.stdout.match(/--[\w-]+/g));
  const missing = flags.filter((flag) => !known.has(flag));
  if (missing.length > 0) {
    return { unavailable: `${program} lacks ${missing.join(", ")}. Update ${product}` };
  }
  const { stdout } = await start([program, "--version"], { env });
  return { program, version: /\d+\.\d+\S*/.exec(stdout)?.[0] ?? null };
}
