import { defineCommand } from "../../base/command.ts";
import { FORGES } from "../forges.ts";
import { show } from "../show.ts";
import { openSources, REPORT_FLAGS } from "../sources.ts";

export default defineCommand({
  summary: "List every attempt to build a skill, with its rounds and its outcome",
  flags: REPORT_FLAGS,
  examples: ["compound report forges", "compound report forges --since 30d --json"],
  async run(flags): Promise<void> {
    using sources = await openSources(flags, "nothing");
    await show(FORGES, sources, flags);
  },
});
