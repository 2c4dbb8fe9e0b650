/** The themes that a hook may mention. The call hook loads this, so it is lean. */

import type { Store } from "../../store/store.ts";
import type { Matcher } from "./method/matcher.ts";

export interface WaitingTheme {
  id: string;
  text: string;
  sessions: number;
  matcher: Matcher;
}

/** The prompt that words a theme best, or its latest if that one has gone. */
export const THEME_TEXT = `coalesce(
  (SELECT text FROM prompts WHERE prompts.id = representative AND theme = themes.id),
  (SELECT text FROM prompts WHERE theme = themes.id ORDER BY at DESC LIMIT 1))`;

/** With a theme's id after it, the key in `meta` of the time at which its snooze ends. */
export const SNOOZE_KEY = "quiet_until:";

/** A project's proposed themes that the person has neither decided on nor snoozed, and no skill serves. */
export function waitingThemes(store: Store, project: string, now: number): WaitingTheme[] {
  return store.all<Omit<WaitingTheme, "matcher"> & { matcher: string }>(
    `SELECT id, matcher, ${THEME_TEXT} AS text,
       (SELECT count(DISTINCT session) FROM prompts WHERE theme = themes.id) AS sessions
     FROM themes WHERE project = ? AND proposed AND sessions > 0 AND NOT instr(steps, '"skill:')
       AND NOT EXISTS (SELECT 1 FROM decisions WHERE candidate = themes.id)
       AND NOT EXISTS (SELECT 1 FROM ledger WHERE kind = 'done' AND lineage = themes.id)
       AND NOT EXISTS (SELECT 1 FROM meta WHERE key = ? || themes.id AND value > ?)
     ORDER BY rank`,
    ...[project, SNOOZE_KEY, now],
  ).map((row) => ({ ...row, matcher: JSON.parse(row.matcher) }));
}
