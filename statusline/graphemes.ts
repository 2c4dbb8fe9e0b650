import stringWidth from "string-width";

const segmenter = new Intl.Segmenter();

/** The cells of each grapheme in `text`: CJK and emoji take two, and combining marks none. */
export function measure(text: string): Record<string, number> {
  const graphemes = [...segmenter.segment(text)].map(({ segment }) => segment);
  return Object.fromEntries(graphemes.map((grapheme) => [grapheme, stringWidth(grapheme)]));
}
