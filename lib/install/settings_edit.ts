/** Our part in the host's settings: the hooks, and the allow rules. */

import { hasHooks, withHooks, withoutHooks } from "../host/settings_hooks.ts";
import { withRules } from "../host/settings_rules.ts";
import { type HookSetup, SETTINGS_FILE } from "../host/wiring.ts";
import type { Edit, Part } from "./edits.ts";

export const SETTINGS_PART: Part = {
  file: SETTINGS_FILE,
  what: "compound's hooks and allow rules",
  remove(text, record, path): string | undefined {
    if (text === undefined) return undefined;
    // With no record and no hook of ours, a rule that looks like ours is the person's.
    if (!record && !hasHooks(text, path)) return text;
    // Without a record there is no proof that we made the file, so it stays.
    const original = record ? record.original : "";
    const rest = withoutHooks(withRules(text, [], original ?? "", path), original ?? "", path);
    // A file that was missing or blank got its braces from us.
    const onlyBraces = rest !== text && rest.replace(/\{\}\r?\n$/, "") === (original ?? "");
    return onlyBraces ? original : rest;
  },
};

export function settingsEdit(setup: HookSetup, rules: readonly string[]): Edit {
  return {
    ...SETTINGS_PART,
    write: (text, bare, path) => withRules(withHooks(text, setup, path), rules, bare ?? "", path),
  };
}
