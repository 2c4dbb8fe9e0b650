/** What compound adds below the person's own line: a row for forges, for debts and for a lesson. */

import type { Paint } from "../lib/host/status_line.ts";
import type { Settings } from "../lib/settings.ts";
import type { News } from "../lib/statusline/news.ts";
import { oneLine } from "../lib/text.ts";
import { fit, render, type Span } from "./cells.ts";
import { forgeRow } from "./forge_row.ts";
import { isNarrow, rulerFor } from "./ruler.ts";

export interface DrawOptions {
  colour: boolean;
  /** The state directory, if measured texts are to be remembered. */
  state?: string;
}

/** The rows to show, each within the paint's room. With no news there are none. */
export async function drawSegment(
  news: News,
  { at, room }: Pick<Paint, "at" | "room">,
  settings: Pick<Settings, "statusline.tail" | "forge.idle_secs">,
  { colour, state }: DrawOptions,
): Promise<string[]> {
  const forges = news.forges.map((forge) => ({
    ...forge,
    name: shown(forge.name),
    phase: shown(forge.phase),
    summary: shown(forge.summary),
    message: shown(forge.message ?? ""),
  }));
  const skills = shown(news.debts.map(({ skill }) => skill).join(", "));
  const lesson = shown(news.delivery?.text ?? "");
  const texts = forges.flatMap((forge) => [forge.name, forge.phase, forge.summary, forge.message]);
  const ruler = await rulerFor([...texts, skills, lesson], state);
  const tail = settings["statusline.tail"];
  const frame = { now: at, room, tail, idleAfterMs: settings["forge.idle_secs"] * 1000, ruler };

  const notices = [
    ...skills ? [debtRow(skills)] : [],
    ...news.delivery ? [lessonRow(news.delivery.form, lesson)] : [],
  ];
  return [
    ...forges.length > 0 ? [render(forgeRow(forges, frame), colour)] : [],
    ...notices.map((spans) => render(fit(spans, room, ruler), colour).trimEnd()),
  ];
}

/** Recorded text on one line, without what would join its neighbours and so shift the row. */
function shown(text: string): string {
  const line = oneLine(text);
  if (isNarrow(line)) return line;
  return line.toWellFormed()
    .replace(/[^\P{Format}\p{Join_Control}\p{Emoji_Component}]/gu, "")
    .replace(/(?<=^| )[\p{Mark}\p{Format}\p{Emoji_Modifier}]+/gu, "");
}

function debtRow(skills: string): Span[] {
  return [
    { text: "⚑ apply ", style: "yellow" },
    { text: skills, style: "bold" },
    { text: " · forged, and not yet tried on its problem", style: "dim" },
  ];
}

function lessonRow(form: string, text: string): Span[] {
  return [{ text: `◆ ${form === "guard" ? "guard" : "reminder"} `, style: "cyan" }, { text }];
}
