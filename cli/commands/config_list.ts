import { resolveSetting, SETTING_NAMES, SETTINGS, settingsPath } from "../../lib/settings.ts";
import { ignoredSettings, readSettingsFile, spellSetting } from "../../lib/settings_file.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace, projectAt, READ_PROJECT_FLAG } from "../context.ts";
import { aligned } from "../layout.ts";
import { notice, print, printJson, styled } from "../terminal.ts";

export default defineCommand({
  summary: "List the settings in force here",
  flags: { ...READ_PROJECT_FLAG, ...JSON_FLAG },
  examples: ["compound config list"],
  run(flags): void {
    using workspace = openWorkspace();
    const project = projectAt(workspace, flags.project ?? ".");
    const file = readSettingsFile(workspace.home);
    for (const problem of ignoredSettings(file, project)) {
      notice(
        `${styled("yellow", "warning:")} In ${settingsPath(workspace.home.state)}, ${problem}`,
      );
    }
    const settings = SETTING_NAMES.map((name) => {
      const { help, default: initial } = SETTINGS[name];
      return { name, ...resolveSetting(file, name, project), default: initial, help };
    });
    if (flags.json) return printJson({ settings });
    const rows = settings.map((
      { name, value, source, help },
    ) => [name, spellSetting(value), source, help]);
    print(aligned(rows).join("\n"));
  },
});
