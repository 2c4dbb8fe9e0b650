import { ignoredSettings } from "../../lib/store/settings/ignored.ts";
import {
  type Resolved,
  resolveSetting,
  type SettingName,
  settingsPath,
} from "../../lib/store/settings/settings.ts";
import { readSettingsFile } from "../../lib/store/settings/settings_file.ts";
import { openWorkspace, projectAt } from "../base/context.ts";
import { warn } from "../base/terminal.ts";

/** Looks up settings for the project at `path`, after a warning about each one that is ignored. */
export function settingsInForce(path = "."): (name: SettingName) => Resolved {
  using workspace = openWorkspace();
  const project = projectAt(workspace, path);
  const file = readSettingsFile(workspace.home);
  for (const problem of ignoredSettings(file, project)) {
    warn(`In ${settingsPath(workspace.home.state)}, ${problem}`);
  }
  return (name) => resolveSetting(file, name, project);
}
