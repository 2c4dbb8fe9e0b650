/**
 * Telling how wide a text is. Loading the Unicode tables takes longer than all the rest of a paint,
 * so plain text does without them, and any other text is measured once and remembered.
 */

import { asCount, asObject, type JsonObject } from "../lib/base/json.ts";
import { oneLine } from "../lib/base/text.ts";
import { VERSION } from "../lib/base/version.ts";
import { attempt, cachePath, prepareCache, readCached } from "../lib/session/statusline/cache.ts";

/** What a terminal draws as one unit, and the cells that it takes. */
export interface Grapheme {
  text: string;
  width: number;
}

/** Splits a text into its graphemes. */
export type Ruler = (text: string) => Grapheme[];

/** A text as it can be shown, and the cells of each of its graphemes. */
export interface Measured {
  text: string;
  widths: JsonObject;
}

/** Some recorded texts, made ready for a row. */
export interface Typeset {
  /** One of the texts, on one line and safe to show. */
  shown(text: string): string;
  /** Measures those and their cuts. It gives one cell to any character that they do not have. */
  ruler: Ruler;
}

/** Whether each character takes one cell: Latin, Greek, Cyrillic, dashes, quotes and arrows. */
export function isNarrow(text: string): boolean {
  return /^[ -~¡-¨ª-¬¯-ɏΑ-ώЀ-џ‐-…←-↓]*$/.test(text);
}

/** With `state`, the state directory, what had to be measured is remembered there. */
export async function typeset(texts: readonly string[], state?: string): Promise<Typeset> {
  const lines = new Map<string, string>();
  const known: JsonObject = {};
  for (const text of new Set(texts)) {
    const line = oneLine(text);
    const measured = isNarrow(line) ? { text: line, widths: {} } : await measureCached(line, state);
    lines.set(text, measured.text);
    Object.assign(known, measured.widths);
  }
  return { shown: (text) => lines.get(text) ?? "", ruler: rulerOf(known) };
}

function rulerOf(widths: JsonObject): Ruler {
  const lengths = [...new Set(Object.keys(widths).map(({ length }) => length))].sort((a, b) =>
    b - a
  );
  return (text) => {
    const graphemes: Grapheme[] = [];
    for (let at = 0; at < text.length;) {
      const next = lengths.map((length) => text.slice(at, at + length))
        .find((start) => Object.hasOwn(widths, start)) || text[at]!;
      graphemes.push({ text: next, width: asCount(widths[next] ?? 1) });
      at += next.length;
    }
    return graphemes;
  };
}

async function measureCached(line: string, state: string | undefined): Promise<Measured> {
  const measure = async (): Promise<Measured> => (await import("./graphemes.ts")).measure(line);
  if (state === undefined) return measure();
  const path = `${cachePath(state, VERSION, line)}.cells`;
  const { text, widths } = readCached(path) ?? {};
  if (typeof text === "string") return { text: oneLine(text), widths: asObject(widths) };
  const measured = await measure();
  prepareCache(state);
  attempt(() => Deno.writeTextFileSync(path, JSON.stringify(measured), { mode: 0o600 }));
  return measured;
}
