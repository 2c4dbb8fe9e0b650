import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { LESSONS } from "../lessons.ts";
import { show } from "../show.ts";
import { openSources, REPORT_FLAGS } from "../sources.ts";

export default defineCommand({
  summary: "Show what changed with each lesson, and how far candidates get",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report lessons", "compound report lessons --project --since 30d"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags);
    await show(LESSONS, sources, flags);
  },
});
