import { settingNamed, spellSetting } from "../../../lib/store/settings/settings_file.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { READ_PROJECT_FLAG } from "../../base/context.ts";
import { print, printJson } from "../../base/terminal.ts";
import { settingsInForce } from "../settings_in_force.ts";

export default defineCommand({
  summary: "Print the value that a setting has here",
  args: ["NAME"],
  flags: { ...READ_PROJECT_FLAG, ...JSON_FLAG },
  examples: ["compound config get lessons.budget"],
  run(flags, typed): void {
    const name = settingNamed(typed);
    const resolved = settingsInForce(flags.project)(name);
    if (flags.json) printJson({ name, ...resolved });
    else print(spellSetting(resolved.value));
  },
});
