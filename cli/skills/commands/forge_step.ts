import { checkedLine, checkedNumber } from "../../../lib/skills/forge/input.ts";
import { stepForge } from "../../../lib/skills/forge/progress.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { FORGE_FLAGS, nameIn, printResult, requireOwnForge } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Say which step a forge is at",
  args: ["N", "PHASE"],
  flags: FORGE_FLAGS,
  examples: ['compound forge step 2 "drafting"'],
  run(flags, step, phase): void {
    using workspace = openWorkspace();
    requireOwnForge(workspace, nameIn(flags));
    const forge = stepForge(
      workspace.store,
      nameIn(flags),
      checkedNumber("N", step),
      checkedLine("PHASE", phase),
    );
    const text = `"${forge.name}" ${forge.step}/${forge.steps}: ${forge.phase}`;
    printResult(flags, forgeJson(forge), text);
  },
});
