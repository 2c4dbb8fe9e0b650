/** `deno task journey --out DIR`: the whole loop once, with real sessions. */

import { resolve } from "node:path";
import { defineCommand } from "../../../cli/base/command.ts";
import { notice, print } from "../../../cli/base/terminal.ts";
import { runTask } from "../../../cli/run.ts";
import { UserError } from "../../../lib/base/errors.ts";
import { heading, journey, STEPS } from "./journey.ts";
import { LIVE_DOLLARS } from "./session.ts";

const command = defineCommand({
  summary: "Go through the whole loop with real sessions, and write a report",
  flags: {
    "out": { value: "DIR", help: "A new or empty folder for everything" },
    "live": { help: "Use a real model, through your own `claude`: ten small sessions" },
    "no-model": { help: "Skip the steps that need Claude Code" },
    "model": { value: "NAME", help: "The model for --live (default: haiku)" },
    "timeout": { value: "SECONDS", help: "For each command and session (default: 120)" },
    "only": { value: "1,7,11", help: "Take only these steps" },
  },
  examples: ["deno task journey --out /tmp/journey", "deno task journey --out /tmp/live --live"],
  async run(flags): Promise<number> {
    const { out, live, model: modelName, timeout = "120" } = flags;
    const only = flags.only?.split(",").map((word) => /^\d+$/.test(word.trim()) ? +word : -1);
    if (!out) throw new UserError("Missing --out", "Give it a new or empty folder");
    if (live && flags["no-model"]) {
      throw new UserError("--live and --no-model contradict each other", "Leave one out");
    }
    if (live && Deno.env.get("CI")) {
      throw new UserError("--live spends money, and CI is set", "Run it by hand");
    }
    if (only?.some((number) => !STEPS[number])) {
      throw new UserError(`--only cannot be "${flags.only}"`, "Give steps from 0 to 13: 1,7,11");
    }
    if (!/^[1-9]\d{0,4}$/.test(timeout)) {
      throw new UserError(`--timeout cannot be "${timeout}"`, "Give a whole number of seconds");
    }
    if (live) notice(`Up to ten sessions, each stopped once it has cost $${LIVE_DOLLARS}.`);
    const model = live ? "live" : flags["no-model"] ? "none" : "scripted";
    const { results, report } = await journey(
      { out: resolve(out), model, modelName, timeoutSeconds: Number(timeout), only },
      (result) => notice(heading(result)),
    );
    print(report);
    return results.some(({ status }) => status === "FAIL") ? 1 : 0;
  },
});

await runTask("journey", command);
