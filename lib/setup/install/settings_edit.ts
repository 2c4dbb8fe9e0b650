/** Our part in the host's settings: the hooks, the status line and the allow rules. */

import { hasHooks, withHooks, withoutHooks } from "../../host/settings_hooks.ts";
import { withRules } from "../../host/settings_rules.ts";
import { withoutStatusLine, withStatusLine } from "../../host/status_line_entry.ts";
import { SETTINGS_FILE, type Switch } from "../../host/wiring.ts";
import type { Edit, Part } from "./edits.ts";

export const SETTINGS_PART: Part = {
  file: SETTINGS_FILE,
  what: "compound's hooks, status line and allow rules",
  remove(text, record, path): string | undefined {
    if (text === undefined) return undefined;
    // Without a record there is no proof that we made the file, so it stays.
    const original = record ? record.original : "";
    let rest = withoutStatusLine(text, original ?? "", path);
    // With no record and no hook of ours, a rule that looks like ours is the person's.
    if (!record && !hasHooks(text, path)) return rest;
    rest = withoutHooks(withRules(rest, [], original ?? "", path), original ?? "", path);
    // A file that was missing or blank got its braces from us.
    const onlyBraces = rest !== text && rest.replace(/\{\}\r?\n$/, "") === (original ?? "");
    return onlyBraces ? original : rest;
  },
};

/** `refresh` is the status line's interval. Without one, there is no status line of ours. */
export function settingsEdit(
  switches: readonly Switch[],
  rules: readonly string[],
  refresh?: number,
): Edit {
  return {
    ...SETTINGS_PART,
    write(text, bare = "", path): string {
      const wired = withRules(withHooks(text, switches, path), rules, bare, path);
      return refresh === undefined
        ? withoutStatusLine(wired, bare, path)
        : withStatusLine(wired, refresh, path);
    },
  };
}
