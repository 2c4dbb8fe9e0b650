/** How `learn` tells what it found. */

import { counted } from "../../lib/base/text.ts";
import type { Counts, Unresolved } from "../../lib/learn/mining/overview.ts";
import type { Scanned } from "../../lib/learn/scan/scan_share.ts";
import { MIN_THEME_SESSIONS } from "../../lib/learn/themes/method/theme.ts";
import { megabytes, paragraph, projectLabels } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";
import { type ShownTheme, themeText } from "./theme_view.ts";

const UNRESOLVED_SHOWN = 5;

interface Typed {
  prompts: number;
  sessions: number;
  allowed: boolean;
  /** The groups that wait and are not proposed. */
  weak: number;
}

/** The opening: the themes that are proposed, or why there are none. */
export function themesText(
  themes: readonly ShownTheme[],
  { prompts, sessions, allowed, weak }: Typed,
  listCommand: string,
): string {
  const among = `${counted(prompts, "prompt")} in ${counted(sessions, "session")}`;
  if (themes.length > 0) {
    const labelOf = projectLabels(themes);
    const texts = themes.map((theme) => themeText(theme, labelOf));
    return [styled("bold", `What you keep typing, of ${among}:\n`), ...texts].join("\n");
  }
  if (prompts === 0) {
    return allowed ? "No themes: there is no typed prompt." : "No themes: history.prompts is off.";
  }
  if (weak > 0) {
    const said = `No theme stands out among ${among}. See the ${counted(weak, "weaker group")} ` +
      "of like prompts, which can be kept too:";
    return `${paragraph(said)}\n  ${listCommand}`;
  }
  return paragraph(
    `No theme is waiting among ${among}. A theme is a request or a correction that you typed in ` +
      `${MIN_THEME_SESSIONS} sessions or more.`,
  );
}

/** What the history holds, and how much of it was new. */
export function countsText(
  { sessions, failures, repeats, repeatCalls }: Counts,
  scanned: Scanned,
): string {
  const { files, bytes, skippedLines, unreadable } = scanned;
  const read = [
    files > 0
      ? `Read ${megabytes(bytes)} of ${counted(files, "transcript")}`
      : "Nothing new to read",
    ...skippedLines > 0 ? [`skipped ${counted(skippedLines, "unreadable line")}`] : [],
    ...unreadable.length > 0 ? [`could not read ${counted(unreadable.length, "file")}`] : [],
  ];
  const counts = `${counted(sessions, "session")}, ${counted(failures, "failure")}, ` +
    `${counted(repeats, "repeat")} of an earlier session's, which cost ${
      counted(repeatCalls, "call")
    }.`;
  return `${styled("bold", paragraph(counts))}\n${styled("dim", `${read.join("; ")}.`)}`;
}

/** The failures that keep coming back and have no fix yet. */
export function unresolvedText(unresolved: readonly Unresolved[]): string {
  const lines = unresolved.slice(0, UNRESOLVED_SHOWN).map(({ key, error, sessions }) =>
    paragraph(`\`${key}\`, in ${counted(sessions, "session")}: ${error}`, 2)
  );
  const more = unresolved.length - lines.length;
  return [
    styled("bold", "Coming back, with no fix seen yet:"),
    ...lines,
    ...more > 0 ? [`  and ${more} more, which --json lists`] : [],
  ].join("\n");
}
