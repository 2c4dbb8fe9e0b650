import stringWidth from "string-width";
import type { Grapheme } from "./cells.ts";

const segmenter = new Intl.Segmenter();

/** The ruler for any text: CJK and emoji take two cells, and combining marks none. */
export function graphemes(text: string): Grapheme[] {
  return [...segmenter.segment(text)].map(({ segment }) => ({
    text: segment,
    width: stringWidth(segment),
  }));
}
