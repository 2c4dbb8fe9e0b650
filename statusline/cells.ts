/** Text in terminal cells: measuring it, cutting it and colouring it. */

/** What a terminal draws as one unit, and the cells that it takes. */
export interface Grapheme {
  text: string;
  width: number;
}

/** Splits a text into its graphemes. */
export type Ruler = (text: string) => Grapheme[];

/** A stretch of a row, in one style. */
export interface Span {
  text: string;
  style?: keyof typeof STYLES;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36, bright: 96 };

// Latin, Greek and Cyrillic letters, dashes, quotes and plain arrows: one cell for each character.
const NARROW = /^[ -~¡-¨ª-¬¯-ɏΑ-ώЀ-џ‐-…←-↓]*$/;

/** A ruler for these texts. The full one doubles a paint's time, so it is loaded only if needed. */
export async function rulerFor(texts: readonly string[]): Promise<Ruler> {
  if (!texts.every((text) => NARROW.test(text))) return (await import("./graphemes.ts")).graphemes;
  return (text) => [...text].map((text) => ({ text, width: 1 }));
}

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
