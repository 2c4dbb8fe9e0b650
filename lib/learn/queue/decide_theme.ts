/** Declining, snoozing and merging themes. Keeping one makes a lesson or a skill. */

import { UserError } from "../../base/errors.ts";
import { DAY_MS } from "../../base/limits.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { recordDecision } from "../lessons/decisions.ts";
import { checkText } from "../lessons/draft.ts";
import { saveMerger } from "../themes/regroup.ts";
import { SNOOZE_KEY } from "../themes/waiting.ts";
import type { FoundTheme } from "./find_theme.ts";
import type { ListedTheme } from "./themes.ts";

/** Keeps a theme from being proposed again. The ledger gets none of its words: it outlives prompts. */
export function declineTheme(own: Store, { id, state }: ListedTheme, why?: string): void {
  if (state === "accepted") {
    throw new UserError(
      `The theme ${id} is kept already`,
      "Find its lesson with `compound lesson list`, and remove that",
    );
  }
  if (state === "declined") return;
  const reason = why === undefined ? undefined : checkText(why, "The reason");
  own.transaction(() => {
    recordDecision(own, id, "declined", reason);
    appendToLedger(own, "theme_declined", id, { why: reason });
  });
}

/** Keeps a theme from being proposed or mentioned for some days, and returns when that ends. */
export function snoozeTheme(own: Store, id: string, days: number): number {
  const until = Date.now() + days * DAY_MS;
  own.run("REPLACE INTO meta VALUES (?, ?)", SNOOZE_KEY + id, until);
  return until;
}

/** Makes one theme of several, and returns its id: that of the one that is kept, or the first's. */
export function mergeFoundThemes(found: readonly FoundTheme[]): string {
  const themes = [...new Map(found.map(({ theme }) => [theme.id, theme])).values()];
  if (themes.length < 2) {
    throw new UserError("Merging takes two different themes or more", "Give another id");
  }
  const [{ index, theme: { project } }] = found as [FoundTheme];
  if (found.some((each) => each.theme.project !== project || each.index.path !== index.path)) {
    throw new UserError(
      "These themes are from different projects or histories",
      "Keep one of them with `--scope global` instead",
    );
  }
  const kept = themes.filter(({ state }) => state === "accepted");
  if (kept.length > 1) {
    throw new UserError(
      `The themes ${kept.map(({ id }) => id).join(" and ")} are each kept already`,
      "Remove the lessons of all but one first: see `compound lesson list`",
    );
  }
  const parts = [...new Set([...kept, ...themes])];
  saveMerger(index, project, parts);
  return parts[0]!.id;
}
