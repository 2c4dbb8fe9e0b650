/** Fitting text to the columns of a terminal, whatever the width of its characters. */

import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { oneLine } from "../../lib/base/text.ts";

const GAP = "  ";
const NARROWEST_NAME = 8;

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}

/** `text` in exactly `width` columns. A long one loses its middle, as paths differ at both ends. */
export function fitToWidth(text: string, width: number): string {
  const shown = stringWidth(text) > width ? withoutMiddle(text, width) : text;
  return shown + " ".repeat(Math.max(width - stringWidth(shown), 0));
}

function withoutMiddle(text: string, width: number): string {
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  for (let kept = Math.min(width, letters.length) - 1;; kept--) {
    const head = Math.floor(kept / 2);
    const cut = [...letters.slice(0, head), "…", ...letters.slice(letters.length - kept + head)]
      .join("");
    if (kept <= 0 || stringWidth(cut) <= width) return cut;
  }
}

export function wrapped(text: string, width: number): string[] {
  return wrapAnsi(oneLine(text), Math.max(width, NARROWEST_NAME), { hard: true }).split("\n");
}

/** Rows of a name and some figures, the figures flush right. The name gives way. */
export function grid(cells: readonly (readonly string[])[], width: number): string[] {
  const rows = cells.map((row) => row.map(oneLine));
  const [names = 0, ...figures] = (rows[0] ?? []).map((_, column) =>
    widest(rows.map((row) => row[column]!))
  );
  const room = figures.reduce((left, each) => left - each - GAP.length, width);
  const nameWidth = Math.min(names, Math.max(room, NARROWEST_NAME));
  return rows.map(([name = "", ...rest]) =>
    [fitToWidth(name, nameWidth), ...rest.map((cell, column) => cell.padStart(figures[column]!))]
      .join(
        GAP,
      ).trimEnd()
  );
}
