import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { ALL_FLAG, REPORT_FLAGS, runReport } from "../inputs.ts";
import { USAGE } from "../usage.ts";

export default defineCommand({
  summary: "Show tokens and their cost, what drives it, and which cache lifetime is cheaper",
  flags: { ...ALL_FLAG, transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report usage", "compound report usage --all --project --json"],
  run: runReport(USAGE, "usage"),
});
