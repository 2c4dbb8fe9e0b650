import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { show } from "../show.ts";
import { SKILLS } from "../skills.ts";
import { openSources, REPORT_FLAGS } from "../sources.ts";

export default defineCommand({
  summary: "Show what became of each forged skill, and which installed skills are used",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report skills", "compound report skills --project --since 30d"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags);
    await show(SKILLS, sources, flags);
  },
});
