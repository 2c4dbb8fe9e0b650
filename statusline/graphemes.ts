import stringWidth from "string-width";
import type { Measured } from "./ruler.ts";

const INVISIBLE = /[^\P{Format}\p{Join_Control}\p{Emoji_Component}]/gu;
const WITHOUT_BASE = /(?<=^| )[\p{Mark}\p{Format}\p{Emoji_Modifier}]+/gu;

/**
 * `line` without what would join its neighbours and so shift the row, and the cells of each of its
 * graphemes: CJK and emoji take two, and combining marks none.
 */
export function measure(line: string): Measured {
  const text = line.toWellFormed().replace(INVISIBLE, "").replace(WITHOUT_BASE, "");
  const graphemes = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
  return { text, widths: Object.fromEntries(graphemes.map((each) => [each, stringWidth(each)])) };
}
