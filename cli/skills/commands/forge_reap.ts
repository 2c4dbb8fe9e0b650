import { reapForges } from "../../../lib/skills/forge/close.ts";
import { activeForges } from "../../../lib/skills/forge/records.ts";
import { findForge } from "../../../lib/skills/forge/target.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { warn } from "../../base/terminal.ts";
import { archiveSentence, nameIn, printResult } from "../forge_context.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Fail the forges that have been idle for more than 6 hours",
  flags: { name: { value: "NAME", help: "Only this forge" }, ...JSON_FLAG },
  examples: ["compound forge reap"],
  run(flags): void {
    using workspace = openWorkspace();
    const { store } = workspace;
    const name = nameIn(flags);
    const reaped = reapForges(workspace, name ? [findForge(store, name)] : activeForges(store));
    reaped.flatMap(({ warnings }) => warnings).forEach(warn);
    printResult(
      flags,
      { reaped: reaped.map(({ forge, archive }) => ({ ...forgeJson(forge), archive })) },
      reaped.map((closing) => `Reaped "${closing.forge.name}".${archiveSentence(closing)}`).join(
        "\n",
      ) ||
        (name ? `"${name}" is not stale.` : "No forge is stale."),
    );
  },
});
