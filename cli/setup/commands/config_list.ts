import { SETTING_NAMES, SETTINGS } from "../../../lib/store/settings/settings.ts";
import { spellSetting } from "../../../lib/store/settings/settings_file.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { READ_PROJECT_FLAG } from "../../base/context.ts";
import { describeRows } from "../../base/layout.ts";
import { print, printJson } from "../../base/terminal.ts";
import { settingsInForce } from "../settings_in_force.ts";

export default defineCommand({
  summary: "List the settings in force here",
  flags: { ...READ_PROJECT_FLAG, ...JSON_FLAG },
  examples: ["compound config list"],
  run(flags): void {
    const resolve = settingsInForce(flags.project);
    const settings = SETTING_NAMES.map((name) => {
      const { help, default: initial } = SETTINGS[name];
      return { name, ...resolve(name), default: initial, help };
    });
    if (flags.json) return printJson({ settings });
    const rows = settings.map((
      { name, value, source, help },
    ) => [name, spellSetting(value), source, help]);
    print(describeRows(rows).join("\n"));
  },
});
