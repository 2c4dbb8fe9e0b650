import { defineCommand } from "../../base/command.ts";
import { GATES } from "../gates.ts";
import { show } from "../show.ts";
import { openSources, REPORT_FLAGS } from "../sources.ts";

export default defineCommand({
  summary: "Show what the gates refused, would have refused, and let through, with the reasons",
  flags: REPORT_FLAGS,
  examples: ["compound report gates", "compound report gates --project --since 7d"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags, "nothing");
    await show(GATES, sources, flags);
  },
});
