import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { REPORT_FLAGS, runReport } from "../inputs.ts";
import { SKILLS } from "../skills.ts";

export default defineCommand({
  summary: "Show what became of each forged skill, and which installed skills are used",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report skills", "compound report skills --project --since 30d"],
  run: runReport(SKILLS),
});
