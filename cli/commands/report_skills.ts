import { defineCommand } from "../command.ts";
import { HISTORY_FLAGS } from "../context.ts";
import { show } from "../report/show.ts";
import { SKILLS } from "../report/skills.ts";
import { openSources, REPORT_FLAGS } from "../report/sources.ts";

export default defineCommand({
  summary: "Show what became of each forged skill, and which installed skills are used",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report skills", "compound report skills --project --since 30d"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags);
    await show(SKILLS, sources, flags);
  },
});
