/** `deno task fuzz`: the property tests again, with a new seed and for a time. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { defineCommand } from "../../cli/base/command.ts";
import { notice } from "../../cli/base/terminal.ts";
import { runTask } from "../../cli/run.ts";
import { UserError } from "../../lib/base/errors.ts";
import { inCheckout } from "../support/checkout.ts";
import { FUZZ_VARIABLE, type Fuzzing } from "../support/property.ts";

const HEAP_MB = 512;

/** An input on which the code hangs is beyond the reach of a property's own time limit. */
function patienceMs(files: number, { seconds }: Fuzzing): number {
  return Math.min(files * (10 * seconds + 60) * 1000, 2 ** 31 - 1);
}

function wholeNumber(flag: string, text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new UserError(`--${flag} cannot be "${text}"`, "Give a whole number above 0");
}

const command = defineCommand({
  summary: "Try each property on new inputs, within a cap on time and memory",
  flags: {
    seconds: { value: "N", help: "For each property (default: 5)" },
    seed: { value: "N", help: "Repeat an earlier run's inputs" },
    only: { value: "TEXT", help: "Only the test files with this in their path" },
  },
  examples: ["deno task fuzz", "deno task fuzz --only secrets --seconds 60"],
  async run({ seconds = "5", seed = `${Date.now() % 1e9 + 1}`, only = "" }): Promise<number> {
    const fuzzing: Fuzzing = {
      seed: wholeNumber("seed", seed),
      seconds: wholeNumber("seconds", seconds),
    };
    const files = readdirSync(inCheckout("tests"), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith("_test.ts") && path.includes(only))
      .map((path) => join(inCheckout("tests"), path))
      .filter((path) => Deno.readTextFileSync(path).includes("support/property.ts"));
    if (files.length === 0) {
      throw new UserError(`No file with a property has "${only}" in its path`, "Leave --only out");
    }
    notice(`Seed ${seed}, ${seconds} s for each property of ${files.length} files.`);
    const signal = AbortSignal.timeout(patienceMs(files.length, fuzzing));
    const { success } = await new Deno.Command(Deno.execPath(), {
      args: ["test", "-A", "--parallel", `--v8-flags=--max-old-space-size=${HEAP_MB}`, ...files],
      env: { [FUZZ_VARIABLE]: JSON.stringify(fuzzing) },
      signal,
    }).spawn().status;
    if (signal.aborted) notice("A property did not end, and was stopped.");
    return success ? 0 : 1;
  },
});

await runTask("fuzz", command);
