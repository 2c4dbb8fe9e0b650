import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS } from "../../base/context.ts";
import { REPORT_FLAGS, runReport } from "../inputs.ts";
import { THEMES } from "../themes.ts";

export default defineCommand({
  summary: "Show how often you still type each kept theme, and whether its skill fires",
  flags: { transcripts: HISTORY_FLAGS.transcripts, ...REPORT_FLAGS },
  examples: ["compound report themes", "compound report themes --sample"],
  run: runReport(THEMES),
});
