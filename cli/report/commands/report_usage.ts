import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { show } from "../show.ts";
import { ALL_FLAG, openSources, REPORT_FLAGS } from "../sources.ts";
import { USAGE } from "../usage.ts";

export default defineCommand({
  summary: "Show tokens and their cost, what drives it, and which cache lifetime is cheaper",
  flags: { ...ALL_FLAG, transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report usage", "compound report usage --all --project --json"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags, "usage");
    await show(USAGE, sources, flags);
  },
});
