/** Wiring and unwiring one entry of a finished install, with nothing else in the settings touched. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { withoutSwitch, withSwitch } from "../../host/settings_hooks.ts";
import { type Switch, SWITCH_NAMES } from "../../host/wiring.ts";
import { makeEdit } from "./edits.ts";
import { isInstalled, REINSTALL } from "./installed.ts";
import { readManifest, updateManifest } from "./manifest.ts";
import { installedSetup, placeScripts } from "./scripts.ts";
import { SETTINGS_PART } from "./settings_edit.ts";
import type { Step } from "./step.ts";
import { SWITCHES } from "./switches.ts";

/** Why an entry cannot be wired in `home`, if it cannot. */
export function obstacleTo(name: Switch, home: Home): UserError | undefined {
  const { what, bundle, reads } = SWITCHES[name];
  const { release, choices } = readManifest(home);
  if (!release || !isInstalled(home)) {
    return new UserError(
      `Wiring ${what} needs compound to be installed, and the plugin cannot carry it`,
      "Run `compound install` first",
    );
  }
  if (!entryAt(join(home.app, release, bundle)) || !installedSetup(home)) {
    return new UserError(`The installed compound is too old or damaged for ${what}`, REINSTALL);
  }
  if (!reads || !choices?.stateOnly) return undefined;
  return new UserError(
    `compound was installed with --state-only, and ${what} reads ${reads}`,
    "Run `compound install --no-state-only` first",
  );
}

/** The steps that wire or unwire an entry, and record the yes or no to a paid one. */
export function planSwitch(name: Switch, home: Home, on: boolean): Step[] {
  const obstacle = on && obstacleTo(name, home);
  if (obstacle) throw obstacle;
  if (!readManifest(home).release) return [];
  const setup = installedSetup(home);
  const switches = SWITCH_NAMES.filter((each) =>
    each === name ? on : setup?.switches?.includes(each)
  );
  const scripts = setup ? placeScripts(home, { ...setup, switches }) : [];
  const edit = makeEdit({
    ...SETTINGS_PART,
    what: SWITCHES[name].what,
    write(text, bare, path): string | undefined {
      if (!text) return text;
      return on ? withSwitch(text, name, path) : withoutSwitch(text, name, bare ?? "", path);
    },
  }, home);
  return [...recordConsent(name, home, on), ...scripts, ...edit];
}

function recordConsent(name: Switch, home: Home, given: boolean): Step[] {
  const { consent } = SWITCHES[name];
  if (!consent) return [];
  const record = (value: boolean | undefined): void =>
    updateManifest(
      home,
      (manifest) => manifest.choices = { ...manifest.choices, [consent]: value },
    );
  return [{
    apply(onFailure): void {
      const before = readManifest(home).choices?.[consent];
      onFailure(() => record(before));
      record(given || undefined);
    },
  }];
}
