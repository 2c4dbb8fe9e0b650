import { defineCommand } from "../../base/command.ts";
import { FORGES } from "../forges.ts";
import { REPORT_FLAGS, runReport } from "../inputs.ts";

export default defineCommand({
  summary: "List every attempt to build a skill, with its rounds and its outcome",
  flags: REPORT_FLAGS,
  examples: ["compound report forges", "compound report forges --since 30d --json"],
  run: runReport(FORGES, "nothing"),
});
