/**
 * Taking out what an older installer would leave behind. 0.2 does not know the scripts in `app/`
 * or the rules for reading lessons, and 0.1 knows no status line, prompt hook, skill or forge rule either.
 */

import { join } from "node:path";
import { entryAt } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { withoutSwitch } from "../../host/settings_hooks.ts";
import { withRulesOnlyFor } from "../../host/settings_rules.ts";
import { withoutStatusLine } from "../../host/status_line_entry.ts";
import { makeEdit, renewRecord } from "./edits.ts";
import { readManifest, updateManifest } from "./manifest.ts";
import { hasScripts, removeScripts } from "./scripts.ts";
import { SETTINGS_PART } from "./settings_edit.ts";
import { SHIPPED } from "./shipped.ts";
import { planShipped } from "./shipped_items.ts";
import { isStatusLineDeleted } from "./status_line.ts";
import type { Step } from "./step.ts";

/** The first version with a status line and skills. */
export const FIRST_WITH_SKILLS = "0.2.0";

export function lacksSkills(home: Home, release: string): boolean {
  return !entryAt(join(home.app, release, SHIPPED));
}

/** Writes down what the older installer could not work out, and would record wrongly. */
export function prepareDowngrade(home: Home): void {
  renewRecord(SETTINGS_PART, home);
  if (!isStatusLineDeleted(home)) return;
  updateManifest(home, (manifest) => manifest.choices = { ...manifest.choices, statusLine: false });
}

/** The steps that take out what the release that is wired now does not know. */
export function planDowngrade(home: Home): Step[] {
  const { release } = readManifest(home);
  if (!release) return [];
  const isFirst = lacksSkills(home, release);
  if (!isFirst && hasScripts(home, release)) return [];
  const settings = makeEdit({
    ...SETTINGS_PART,
    what: "the entries that this version lacks",
    write(text, bare = "", path): string | undefined {
      if (!text) return text;
      if (!isFirst) return withRulesOnlyFor(["queue", "forge", "skill"], text, bare, path);
      const rest = withoutSwitch(withoutStatusLine(text, bare, path), "claimModel", bare, path);
      return withRulesOnlyFor(["queue"], rest, bare, path);
    },
  }, home);
  return [...removeScripts(home), ...settings, ...isFirst ? planShipped(home, {}).steps : []];
}
