import { SETTING_NAMES, SETTINGS } from "../../lib/settings.ts";
import { spellSetting } from "../../lib/settings_file.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { READ_PROJECT_FLAG } from "../context.ts";
import { described } from "../layout.ts";
import { settingsInForce } from "../settings_in_force.ts";
import { print, printJson } from "../terminal.ts";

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
    print(described(rows).join("\n"));
  },
});
