import { reinstall } from "../../lib/forge/finish.ts";
import { SKILL_SCOPES } from "../../lib/skill/install.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { answer } from "../forge_context.ts";
import { installedText, installWarnings } from "../forge_installed.ts";
import { forgeJson } from "../forge_view.ts";
import { warn } from "../terminal.ts";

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
    answer(flags, data, installedText(forge.skill, installed));
  },
});
