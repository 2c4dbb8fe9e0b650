/** Telling the person, and never the model, that a request with no skill or rule has come up again. */

import type { PromptEvent } from "../../base/event.ts";
import { DAY_MS } from "../../base/limits.ts";
import { counted, oneLine, shorten } from "../../base/text.ts";
import { readTypedText } from "../../host/typed_text.ts";
import { isCovered } from "../../learn/lessons/covered.ts";
import { matchTheme } from "../../learn/themes/method/matcher.ts";
import { waitingThemes } from "../../learn/themes/waiting.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

/** The least time between any two notices, and between two about one theme. */
const GAP_MS = 3 * DAY_MS;
const THEME_GAP_MS = 14 * DAY_MS;
const MOST_PER_THEME = 2;

/** The notice that is due at a prompt, if one is. It is logged as a nudge of no characters. */
export function themeNotice(
  store: Store,
  prompt: PromptEvent,
  place: Place,
): string | undefined {
  const { project } = place;
  const { session, at, text } = prompt;
  const typed = readTypedText(text);
  const theme = typed && !typed.skill && matchTheme(typed.text, waitingThemes(store, project, at));
  if (!theme || isCovered(store, text, place)) return undefined;
  const logged = store.transaction(() =>
    store.run(
      `INSERT INTO nudges (kind, subject, session, project, at, characters)
       SELECT 'theme', ?1, ?2, ?3, ?4, 0 FROM (
         SELECT total(subject = ?1) AS told, total(abs(?4 - at) < iif(subject = ?1, ?5, ?6)) AS recent
         FROM nudges WHERE kind = 'theme')
       WHERE told < ?7 AND recent = 0`,
      ...[theme.id, session, project, at, THEME_GAP_MS, GAP_MS, MOST_PER_THEME],
    )
  );
  if (logged === 0) return undefined;
  return `compound: you have typed something like "${shorten(oneLine(theme.text), 60)}" in ` +
    `${counted(theme.sessions, "session")}. /compound-learn can make it a skill or a rule.`;
}
