import { reinstall } from "../../../lib/skills/forge/finish.ts";
import { SKILL_SCOPES } from "../../../lib/skills/skill/install.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { warn } from "../../base/terminal.ts";
import { printResult } from "../forge_context.ts";
import { installedText, installWarnings } from "../forge_installed.ts";
import { forgeJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Install a forged skill again, as its forge left it",
  args: ["NAME"],
  flags: {
    scope: { choices: SKILL_SCOPES, help: "In this project, or for all. By default as before" },
    ...JSON_FLAG,
  },
  examples: ["compound forge install tag-release"],
  run(flags, name): void {
    using workspace = openWorkspace();
    const { forge, installed } = reinstall(workspace, name, flags.scope);
    const warnings = installWarnings(workspace.home, installed);
    warnings.forEach(warn);
    const data = { ...forgeJson(forge), ...installed, warnings };
    printResult(flags, data, installedText(forge.skill, installed));
  },
});
