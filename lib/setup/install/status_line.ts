/** Whether an install paints a status line, and how often. */

import { join } from "node:path";
import { entryAt } from "../../base/files/entries.ts";
import { readUserFile } from "../../base/files/user_file.ts";
import type { Home } from "../../base/home.ts";
import { hasHooks } from "../../host/settings_hooks.ts";
import { hasStatusLine, wiredStatusLine, withStatusLine } from "../../host/status_line_entry.ts";
import { SETTINGS_FILE } from "../../host/wiring.ts";
import { readSettings } from "../../store/settings/settings.ts";
import { makeEdit } from "./edits.ts";
import { readManifest } from "./manifest.ts";
import { SETTINGS_PART } from "./settings_edit.ts";
import type { Step } from "./step.ts";

/** Whether the last install wired a status line, and the person has deleted it since. */
export function isStatusLineDeleted(home: Home): boolean {
  const { release, choices } = readManifest(home);
  if (!release || choices?.statusLine === false) return false;
  if (!entryAt(join(home.app, release, "statusline.js"))) return false;
  const path = join(home.host, SETTINGS_FILE);
  const text = readUserFile(path) ?? "";
  // Settings that have lost our hooks too were reset, which says nothing about the status line.
  return hasHooks(text, path) && !hasStatusLine(text, path);
}

export function refreshSeconds({ state }: Home): number {
  return readSettings(state)["statusline.refresh"];
}

/** The step that gives a wired status line the interval that is set now. */
export function planRefresh(home: Home): Step[] {
  if (!readManifest(home).release) return [];
  return makeEdit({
    ...SETTINGS_PART,
    what: "the status line",
    write: (text, _bare, path) =>
      text && wiredStatusLine(text, path) ? withStatusLine(text, refreshSeconds(home), path) : text,
  }, home);
}
