/**
 * Telling how wide a text is. Loading the Unicode tables takes longer than all the rest of a paint,
 * so plain text does without them, and any other text is measured once and remembered.
 */

import { asCount, type JsonObject } from "../lib/json.ts";
import { attempt, cachePath, prepareCache, readCached } from "../lib/statusline/cache.ts";
import { VERSION } from "../lib/version.ts";

/** What a terminal draws as one unit, and the cells that it takes. */
export interface Grapheme {
  text: string;
  width: number;
}

/** Splits a text into its graphemes. */
export type Ruler = (text: string) => Grapheme[];

/** Whether each character takes one cell: Latin, Greek, Cyrillic, dashes, quotes and arrows. */
export function isNarrow(text: string): boolean {
  return /^[ -~¡-¨ª-¬¯-ɏΑ-ώЀ-џ‐-…←-↓]*$/.test(text);
}

/** A ruler for `texts` and their cuts. It gives one cell to any character that they do not have. */
export async function rulerFor(texts: readonly string[], state?: string): Promise<Ruler> {
  const known: Grapheme[] = [];
  for (const text of texts.filter((text) => !isNarrow(text))) {
    const widths = Object.entries(await widthsIn(text, state));
    known.push(...widths.map(([text, width]) => ({ text, width: asCount(width) })));
  }
  known.sort((a, b) => b.text.length - a.text.length);
  return (text) => {
    const graphemes: Grapheme[] = [];
    for (let at = 0; at < text.length; at += graphemes.at(-1)!.text.length || 1) {
      const found = known.find((grapheme) => text.startsWith(grapheme.text, at));
      graphemes.push(found ?? { text: text[at]!, width: 1 });
    }
    return graphemes;
  };
}

async function widthsIn(text: string, state: string | undefined): Promise<JsonObject> {
  const measure = async (): Promise<JsonObject> => (await import("./graphemes.ts")).measure(text);
  if (state === undefined) return measure();
  const path = `${cachePath(state, VERSION, text)}.cells`;
  const remembered = readCached(path);
  if (remembered) return remembered;
  const widths = await measure();
  prepareCache(state);
  attempt(() => Deno.writeTextFileSync(path, JSON.stringify(widths), { mode: 0o600 }));
  return widths;
}
