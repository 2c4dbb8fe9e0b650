import type { JsonObject } from "../../base/json.ts";
import { projectSection, type Setting, SETTING_NAMES, SETTINGS } from "./settings.ts";

/** What is in the file to no effect, for one project or for all. */
export function ignoredSettings(file: JsonObject, project?: string): string[] {
  const { projects: _, ...global } = file;
  return [...Object.entries(global), ...Object.entries(projectSection(file, project))]
    .flatMap(([typed, value]) => {
      const name = SETTING_NAMES.find((name) => name === typed);
      if (!name) return `"${typed}" is not a setting`;
      const setting: Setting<unknown> = SETTINGS[name];
      return setting.allows(value)
        ? []
        : `${name} is ${JSON.stringify(value)}, not ${setting.expects}`;
    });
}
