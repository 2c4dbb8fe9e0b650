import { resolve } from "node:path";
import { finishForge } from "../../../lib/skills/forge/finish.ts";
import { applyCommand } from "../../../lib/skills/forge/forge.ts";
import { checkedLine } from "../../../lib/skills/forge/input.ts";
import { SKILL_SCOPES } from "../../../lib/skills/skill/install.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { FORGE_FLAGS, forgeBeingClosed, printClosing } from "../forge_context.ts";
import { installedText, installWarnings } from "../forge_installed.ts";

const UNMEASURED =
  "These checks are optional. Routing is whether a model picks the skill by its description.";

export default defineCommand({
  summary: "Check a forge's skill, install it, and close the forge",
  args: ["[MSG]"],
  flags: {
    "skill-dir": { value: "DIR", help: "The skill. By default the draft in the forge's directory" },
    scope: { choices: SKILL_SCOPES, help: "Where to install it. By default in the project" },
    report: { value: "FILE", help: "The report.json of its evaluation" },
    force: { help: "Install it despite a partial probe or a report against it" },
    "with-prompts": { help: "Also install a theme's routing cases, which are your own prompts" },
    ...FORGE_FLAGS,
  },
  examples: [
    'compound forge done "Clean after two rounds"',
    'compound forge done "Beats no skill" --scope global --report results/report.json',
  ],
  run(flags, typed = "done"): void {
    const message = checkedLine("MSG", typed);
    using workspace = openWorkspace();
    const forge = forgeBeingClosed(workspace, flags);
    const { installed, ...closing } = finishForge(workspace, forge, message, {
      skillDir: flags["skill-dir"] && resolve(flags["skill-dir"]),
      scope: flags.scope,
      report: flags.report && resolve(flags.report),
      force: flags.force,
      withPrompts: flags["with-prompts"],
    });
    if (!installed) return printClosing(flags, closing, "");
    const skill = closing.forge.skill!;
    const warnings = [...closing.warnings, ...installWarnings(workspace.home, installed)];
    const text = [
      installedText(skill, installed),
      ...installed.leftOut.map((path) =>
        path === "evals/" && installed.pointer && !flags["with-prompts"]
          ? "Left out: evals/, since its routing cases are your own prompts."
          : `Left out: ${path}`
      ),
      `Routing: ${installed.routing}. Evaluation: ${installed.evaluation}. Review: ${installed.review}.`,
      ...installed.routing === "unmeasured" ? [UNMEASURED] : [],
      installed.pointer
        ? `Kept the reminder ${installed.pointer}: at a prompt of the theme, it tells the agent to use this skill.`
        : `Try it on the real case, then record that:\n  ${applyCommand(skill)}`,
    ].join("\n");
    printClosing(flags, { ...closing, warnings }, text, installed);
  },
});
