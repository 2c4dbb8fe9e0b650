import { resolveSetting, settingsPath } from "../../lib/settings.ts";
import {
  ignoredSettings,
  readSettingsFile,
  settingNamed,
  spellSetting,
} from "../../lib/settings_file.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace, projectAt, READ_PROJECT_FLAG } from "../context.ts";
import { notice, print, printJson, styled } from "../terminal.ts";

export default defineCommand({
  summary: "Print the value that a setting has here",
  args: ["NAME"],
  flags: { ...READ_PROJECT_FLAG, ...JSON_FLAG },
  examples: ["compound config get lessons.budget"],
  run(flags, typed): void {
    const name = settingNamed(typed);
    using workspace = openWorkspace();
    const project = projectAt(workspace, flags.project ?? ".");
    const file = readSettingsFile(workspace.home);
    for (const problem of ignoredSettings(file, project)) {
      notice(
        `${styled("yellow", "warning:")} In ${settingsPath(workspace.home.state)}, ${problem}`,
      );
    }
    const resolved = resolveSetting(file, name, project);
    if (flags.json) printJson({ name, ...resolved });
    else print(spellSetting(resolved.value));
  },
});
