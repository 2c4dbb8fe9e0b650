import { failForge } from "../../../lib/skills/forge/close.ts";
import { checkedLine } from "../../../lib/skills/forge/input.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { answerClosing, closersForge, FORGE_FLAGS, keptIn } from "../forge_context.ts";

export default defineCommand({
  summary: "Close a forge as failed, and archive its draft with the reason",
  args: ["WHY"],
  flags: FORGE_FLAGS,
  examples: ['compound forge fail "The steps differ in every project"'],
  run(flags, typed): void {
    const why = checkedLine("WHY", typed);
    using workspace = openWorkspace();
    const closing = failForge(workspace, closersForge(workspace, flags), why);
    answerClosing(flags, closing, `"${closing.forge.name}" is closed as failed.${keptIn(closing)}`);
  },
});
