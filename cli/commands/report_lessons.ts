import { defineCommand } from "../command.ts";
import { HISTORY_FLAGS } from "../context.ts";
import { LESSONS } from "../report/lessons.ts";
import { show } from "../report/show.ts";
import { openSources, REPORT_FLAGS } from "../report/sources.ts";

export default defineCommand({
  summary: "Show what changed with each lesson, and how far candidates get",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report lessons", "compound report lessons --project --since 30d"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags);
    await show(LESSONS, sources, flags);
  },
});
