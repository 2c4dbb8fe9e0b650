/** Entries of ours that another home has put in a settings file that both homes use. */

import { join } from "node:path";
import { readUserFile } from "../../base/files/user_file.ts";
import type { Home } from "../../base/home.ts";
import { hookCommand } from "../../host/hook_command.ts";
import { switchesIn, wiredIn } from "../../host/settings_hooks.ts";
import { SETTINGS_FILE, type Switch } from "../../host/wiring.ts";
import type { Choices } from "./choices.ts";
import { type Launcher, ownerOf } from "./launcher.ts";
import { readManifest } from "./manifest.ts";
import { installedReleases } from "./release_folder.ts";
import { settingsAskingFor, SWITCHES } from "./switches.ts";

export interface SharedEntries {
  /** The hooks were there before this home's first install, so its uninstall leaves them. */
  isShared?: true;
  /** The optional entries that are there although nothing in this home asks for them. */
  switches: Switch[];
}

export function sharedEntries(home: Home, choices: Choices, launcher: Launcher): SharedEntries {
  const file = join(home.host, SETTINGS_FILE);
  const text = readUserFile(file) ?? "";
  const { commands } = wiredIn(text, file, []);
  if (!commands.some(({ command }) => command === hookCommand({ hook: "call" }))) {
    return { switches: [] };
  }
  const isFirstInstall = installedReleases(home).length === 0 &&
    ownerOf(launcher.path, home) !== "us";
  return {
    isShared: isFirstInstall || readManifest(home).sharesSettings || undefined,
    switches: switchesIn(text, file).filter((name) => {
      const { consent } = SWITCHES[name];
      return !(consent && choices[consent]) && settingsAskingFor(name, home).length === 0;
    }),
  };
}
