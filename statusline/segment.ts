/** What compound adds below the person's own line: a row for forges, for debts and for a lesson. */

import type { Paint } from "../lib/host/status_line.ts";
import type { Settings } from "../lib/settings.ts";
import type { News } from "../lib/statusline/news.ts";
import { oneLine } from "../lib/text.ts";
import { fit, render, rulerFor, type Span } from "./cells.ts";
import { forgeRow } from "./forge_row.ts";

/** The rows to show, each within the paint's room. With no news there are none. */
export async function drawSegment(
  news: News,
  { at, room }: Pick<Paint, "at" | "room">,
  settings: Pick<Settings, "statusline.tail" | "forge.idle_secs">,
  colour: boolean,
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
  const ruler = await rulerFor([
    ...forges.flatMap(({ name, phase, summary, message }) => [name, phase, summary, message]),
    skills,
    lesson,
  ]);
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

/** Recorded text on one line. What would join the character before it, and shift the row, goes. */
function shown(text: string): string {
  return oneLine(text);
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
