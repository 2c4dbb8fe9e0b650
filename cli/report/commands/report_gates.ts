import { defineCommand } from "../../base/command.ts";
import { GATES } from "../gates.ts";
import { REPORT_FLAGS, runReport } from "../inputs.ts";

export default defineCommand({
  summary: "Show what the gates refused, would have refused, and let through, with the reasons",
  flags: REPORT_FLAGS,
  examples: ["compound report gates", "compound report gates --project --since 7d"],
  run: runReport(GATES, "nothing"),
});
