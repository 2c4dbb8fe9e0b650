/** Text in terminal cells: cutting it, padding it and colouring it. */

import type { Ruler } from "./ruler.ts";

/** A stretch of a row, in one style. */
export interface Span {
  text: string;
  style?: keyof typeof STYLES;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36, bright: 96 };

export function widthOf(text: string, ruler: Ruler): number {
  return ruler(text).reduce((sum, { width }) => sum + width, 0);
}

/** `text` in at most `cells`, ending in an ellipsis if it had to be cut. */
export function cut(text: string, cells: number, ruler: Ruler): string {
  if (widthOf(text, ruler) <= cells) return text;
  let kept = "";
  let left = cells - 1;
  for (const grapheme of ruler(text)) {
    if ((left -= grapheme.width) < 0) break;
    kept += grapheme.text;
  }
  return cells > 0 ? `${kept}…` : "";
}

/** The spans in exactly `cells`: cut where they run over, and padded where they fall short. */
export function fit(spans: readonly Span[], cells: number, ruler: Ruler): Span[] {
  const fitted: Span[] = [];
  for (const span of spans) {
    const text = cut(span.text, cells, ruler);
    fitted.push({ ...span, text });
    cells -= widthOf(text, ruler);
    if (text !== span.text) break;
  }
  return [...fitted, { text: " ".repeat(cells) }];
}

/** A row for the terminal. Escapes go in last, so no cut can fall inside one. */
export function render(spans: readonly Span[], colour: boolean): string {
  return spans
    .map(({ text, style }) =>
      colour && style && text ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text
    )
    .join("");
}
