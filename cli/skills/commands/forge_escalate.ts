import { UserError } from "../../../lib/base/errors.ts";
import { checkedLine } from "../../../lib/skills/forge/input.ts";
import { escalate } from "../../../lib/skills/forge/progress.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { FORGE_FLAGS, nameIn, printResult } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Ask for one more round, twice at most. Exits 4 if it is refused",
  flags: {
    converging: { help: "The last round had fewer blocking findings than the one before" },
    narrowed: { value: "TEXT", help: "What was cut from the skill's scope. Works once" },
    ...FORGE_FLAGS,
  },
  examples: [
    "compound forge escalate --converging",
    'compound forge escalate --narrowed "signed tags"',
  ],
  run(flags): void {
    if (flags.converging === (flags.narrowed !== undefined)) {
      throw new UserError(
        "An escalation has exactly one ground",
        'Give either --converging or --narrowed "what was cut"',
      );
    }
    const cut = flags.narrowed === undefined ? null : checkedLine("--narrowed", flags.narrowed);
    using workspace = openWorkspace();
    const ground = flags.converging ? "converging" : "narrowed";
    const forge = escalate(workspace.store, nameIn(flags), { ground, cut });
    printResult(
      flags,
      forgeJson(forge),
      `Granted: "${forge.name}" now has ${forge.budget} rounds and ${forge.steps} steps.`,
    );
  },
});
