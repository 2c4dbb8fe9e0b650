/** How long a property is tried: a fixed number of inputs in the tests, and a time in `deno task fuzz`. */

import { interruptAfterTimeLimit } from "fast-check";

export const FUZZ_VARIABLE = "COMPOUND_FUZZ";

/** `deno task test:fast` tries only the first of the inputs. */
const SHARE_OF_INPUTS = Number(Deno.env.get("COMPOUND_SHARE_OF_INPUTS") ?? 1);

export interface Fuzzing {
  seed: number;
  seconds: number;
}

/** The parameters for `fc.assert`. */
export function seeded(numRuns: number) {
  const fuzzing: Fuzzing | null = JSON.parse(Deno.env.get(FUZZ_VARIABLE) ?? "null");
  if (!fuzzing) return { seed: 1, numRuns: Math.ceil(numRuns * SHARE_OF_INPUTS) };
  const plugins = [interruptAfterTimeLimit(fuzzing.seconds * 1000)];
  return { seed: fuzzing.seed, numRuns: 2 ** 31, plugins };
}
