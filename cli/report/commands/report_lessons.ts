import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { REPORT_FLAGS, runReport } from "../inputs.ts";
import { LESSONS } from "../lessons.ts";

export default defineCommand({
  summary: "Show what changed with each lesson, and how far candidates get",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report lessons", "compound report lessons --project --since 30d"],
  run: runReport(LESSONS),
});
