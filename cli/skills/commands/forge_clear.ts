import { clearForge } from "../../../lib/skills/forge/close.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { archiveSentence, FORGE_FLAGS, forgeBeingClosed, printClosing } from "../forge_context.ts";

export default defineCommand({
  summary: "Close a forge that is no longer wanted, as neither done nor failed",
  flags: FORGE_FLAGS,
  examples: ["compound forge clear --name tag-release"],
  run(flags): void {
    using workspace = openWorkspace();
    const closing = clearForge(workspace, forgeBeingClosed(workspace, flags));
    printClosing(flags, closing, `Cleared "${closing.forge.name}".${archiveSentence(closing)}`);
  },
});
