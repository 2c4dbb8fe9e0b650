/** What compound adds below the person's own line: a row for forges, for untried skills and for a lesson. */

import type { Paint } from "../lib/host/status_line.ts";
import type { StatusData } from "../lib/session/statusline/status_data.ts";
import type { Settings } from "../lib/store/settings/settings.ts";
import { fit, render, type Span } from "./cells.ts";
import { forgeRow } from "./forge_row.ts";
import { typeset } from "./ruler.ts";

export interface DrawOptions {
  colour: boolean;
  /** The state directory, if measured texts are to be remembered. */
  state?: string;
}

/** The rows to show, each within the paint's room. With nothing to show there are none. */
export async function drawSegment(
  data: StatusData,
  { at, room }: Pick<Paint, "at" | "room">,
  settings: Pick<Settings, "statusline.tail" | "forge.idle_secs">,
  { colour, state }: DrawOptions,
): Promise<string[]> {
  const skills = data.untried.map(({ skill }) => skill).join(", ");
  const texts = data.forges.flatMap((
    each,
  ) => [each.name, each.phase, each.summary, each.message ?? ""]);
  const { shown, ruler } = await typeset([...texts, skills, data.delivery?.text ?? ""], state);
  const forges = data.forges.map((forge) => ({
    ...forge,
    name: shown(forge.name),
    phase: shown(forge.phase),
    summary: shown(forge.summary),
    message: shown(forge.message ?? ""),
  }));
  const tail = settings["statusline.tail"];
  const frame = { now: at, room, tail, idleAfterMs: settings["forge.idle_secs"] * 1000, ruler };

  const notices = [
    ...skills ? [untriedRow(shown(skills))] : [],
    ...data.delivery ? [lessonRow(data.delivery.form, shown(data.delivery.text))] : [],
  ];
  return [
    ...forges.length > 0 ? [render(forgeRow(forges, frame), colour)] : [],
    ...notices.map((spans) => render(fit(spans, room, ruler), colour).trimEnd()),
  ];
}

function untriedRow(skills: string): Span[] {
  return [
    { text: "⚑ apply ", style: "yellow" },
    { text: skills, style: "bold" },
    { text: " · forged, and not yet tried on its problem", style: "dim" },
  ];
}

function lessonRow(form: string, text: string): Span[] {
  return [{ text: `◆ ${form === "guard" ? "guard" : "reminder"} `, style: "cyan" }, { text }];
}
