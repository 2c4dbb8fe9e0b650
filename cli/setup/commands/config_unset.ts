import { resolveSetting } from "../../../lib/store/settings/settings.ts";
import {
  readSettingsFile,
  settingNamed,
  spellSetting,
} from "../../../lib/store/settings/settings_file.ts";
import { defineCommand } from "../../base/command.ts";
import { HISTORY_FLAGS, openWorkspace, projectAt } from "../../base/context.ts";
import { print } from "../../base/terminal.ts";
import { changeAndRewire } from "../switches.ts";

export default defineCommand({
  summary: "Take back a change to a setting",
  args: ["NAME"],
  flags: { project: HISTORY_FLAGS.project },
  examples: ["compound config unset lessons.budget"],
  async run(flags, typed): Promise<void> {
    const name = settingNamed(typed);
    using workspace = openWorkspace();
    const project = flags.project && projectAt(workspace, flags.project);
    await changeAndRewire(workspace.home, name, undefined, { project });
    const { value, source } = resolveSetting(readSettingsFile(workspace.home), name, project);
    print(`${name} is ${spellSetting(value)}, the ${source} value.`);
  },
});
