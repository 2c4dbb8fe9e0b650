import {
  parseSetting,
  settingNamed,
  spellSetting,
} from "../../../lib/store/settings/settings_file.ts";
import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS, openWorkspace, projectAt } from "../../base/context.ts";
import { projectLabel } from "../../base/layout.ts";
import { print } from "../../base/terminal.ts";
import { changeAndRewire } from "../switches.ts";

export default defineCommand({
  summary: "Change a setting, for all projects or for one",
  args: ["NAME", "VALUE"],
  flags: {
    project: HISTORY_FLAGS.project,
    yes: { help: "Agree to the cost of review.enabled or gates.claim_model without being asked" },
  },
  examples: [
    "compound config set lessons.budget 4000",
    "compound config set guard.auto on --project",
  ],
  async run(flags, typedName, typedValue): Promise<void> {
    const name = settingNamed(typedName);
    const value = parseSetting(name, typedValue);
    using workspace = openWorkspace();
    const project = flags.project && projectAt(workspace, flags.project);
    if (!await changeAndRewire(workspace.home, name, value, { project, yes: flags.yes })) return;
    print(`${name} is ${spellSetting(value)} for ${projectLabel(project ?? null)}.`);
  },
});
