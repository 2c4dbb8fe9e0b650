import { failForge } from "../../../lib/skills/forge/close.ts";
import { checkedLine } from "../../../lib/skills/forge/input.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { archiveSentence, FORGE_FLAGS, forgeBeingClosed, printClosing } from "../forge_context.ts";

export default defineCommand({
  summary: "Close a forge as failed, and archive its draft with the reason",
  args: ["WHY"],
  flags: FORGE_FLAGS,
  examples: ['compound forge fail "The steps differ in every project"'],
  run(flags, typed): void {
    const why = checkedLine("WHY", typed);
    using workspace = openWorkspace();
    const closing = failForge(workspace, forgeBeingClosed(workspace, flags), why);
    const text = `"${closing.forge.name}" is closed as failed.${archiveSentence(closing)}`;
    printClosing(flags, closing, text);
  },
});
