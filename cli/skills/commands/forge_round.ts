import { checkedLine, checkedNumber } from "../../../lib/skills/forge/input.ts";
import { recordRound } from "../../../lib/skills/forge/progress.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { FORGE_FLAGS, nameIn, printResult, requireOwnForge } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Record a round of review. Exits 3 past the forge's budget",
  flags: {
    blocking: { value: "K", help: "How many findings would mislead a stranger" },
    total: { value: "M", help: "How many findings there were in all" },
    subsystems: { value: "TEXT", help: "The parts of the skill that they concern" },
    shapes: { value: "TEXT", help: "The kinds of fault that they are" },
    ...FORGE_FLAGS,
  },
  examples: ["compound forge round --blocking 2 --total 5"],
  run(flags): void {
    const blocking = checkedNumber("--blocking", flags.blocking);
    const total = checkedNumber("--total", flags.total);
    using workspace = openWorkspace();
    requireOwnForge(workspace, nameIn(flags));
    const { forge, round, options } = recordRound(workspace.store, nameIn(flags), {
      blocking,
      total,
      subsystems: flags.subsystems ? checkedLine("--subsystems", flags.subsystems) : null,
      shapes: flags.shapes ? checkedLine("--shapes", flags.shapes) : null,
    });
    const next = options ? `\nThat was its last round. ${options}.` : "";
    printResult(
      flags,
      { ...forgeJson(forge), round, blocking, total },
      `"${forge.name}" round ${round} of ${forge.budget}: ${blocking} blocking of ${total}${next}`,
    );
  },
});
