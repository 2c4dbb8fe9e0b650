import { defineCommand } from "../command.ts";
import { HISTORY_FLAGS } from "../context.ts";
import { show } from "../report/show.ts";
import { ALL_FLAG, openSources, REPORT_FLAGS } from "../report/sources.ts";
import { USAGE } from "../report/usage.ts";

export default defineCommand({
  summary: "Show tokens and their cost, what drives it, and which cache lifetime is cheaper",
  flags: { ...ALL_FLAG, transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report usage", "compound report usage --all --project --json"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags, "usage");
    await show(USAGE, sources, flags);
  },
});
