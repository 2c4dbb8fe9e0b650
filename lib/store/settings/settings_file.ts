/** The settings file as a person meets it: a mistake in it is named, where a hook would pass over it. */

import { parse, type ParseError } from "jsonc-parser";
import { UserError } from "../../base/errors.ts";
import { readUserFile, updateUserFile } from "../../base/files/user_file.ts";
import { backupsOf, type Home } from "../../base/home.ts";
import { asObject, type JsonObject } from "../../base/json.ts";
import { nearest } from "../../base/nearest.ts";
import {
  projectSection,
  type Setting,
  SETTING_NAMES,
  type SettingName,
  SETTINGS,
  settingsPath,
} from "./settings.ts";
import { parseSettingsText } from "./settings_text.ts";

const WORDS = new Map([["on", true], ["true", true], ["off", false], ["false", false]]);

/** The setting that a person typed the name of. */
export function settingNamed(typed: string): SettingName {
  const name = SETTING_NAMES.find((name) => name === typed);
  if (name) return name;
  const guess = nearest(typed, SETTING_NAMES);
  throw new UserError(
    `There is no setting "${typed}"`,
    guess ? `Did you mean ${guess}?` : "See `compound config list`",
  );
}

/** The value that a person typed for a setting. */
export function parseSetting(name: SettingName, typed: string): unknown {
  const setting: Setting<unknown> = SETTINGS[name];
  const number = /^\d*\.?\d+$/.test(typed) ? Number(typed) : undefined;
  const readings = [WORDS.get(typed.toLowerCase()), number, typed, typed.toLowerCase()];
  const value = readings.find(setting.allows);
  if (value !== undefined) return value;
  throw new UserError(`${name} cannot be "${typed}"`, `Give ${setting.expects}`);
}

/** A value as a person would type it. */
export function spellSetting(value: unknown): string {
  return typeof value === "boolean" ? (value ? "on" : "off") : String(value);
}

export function readSettingsFile({ state }: Home): JsonObject {
  return parseFile(readUserFile(settingsPath(state)), settingsPath(state));
}

function parseFile(text = "", path: string): JsonObject {
  const file = parseSettingsText(text);
  if (file) return file;
  const errors: ParseError[] = [];
  parse(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  const line = text.slice(0, errors[0]?.offset ?? 0).split("\n").length;
  throw new UserError(
    `${path} is not a JSON object: see line ${line}`,
    "Correct it, or delete it to go back to the defaults",
  );
}

/** Sets a value, for one project or for all. Undefined takes it out. */
export function changeSetting(
  home: Home,
  name: SettingName,
  value: unknown,
  project?: string,
): void {
  const setting: Setting<unknown> = SETTINGS[name];
  if (project !== undefined && setting.globalOnly) {
    throw new UserError(`${name} is the same for all projects`, "Leave out --project");
  }
  const path = settingsPath(home.state);
  updateUserFile(path, (text) => {
    const file = parseFile(text, path);
    const section = {
      ...project === undefined ? file : projectSection(file, project),
      [name]: value,
    };
    const isEmpty = Object.values(section).every((each) => each === undefined);
    const changed = project === undefined ? section : {
      ...file,
      projects: { ...asObject(file.projects), [project]: isEmpty ? undefined : section },
    };
    return `${JSON.stringify(changed, null, 2)}\n`;
  }, { backups: backupsOf(home) });
  if (Deno.build.os !== "windows") Deno.chmodSync(path, 0o600);
}
