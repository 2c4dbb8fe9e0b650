import { distance } from "fastest-levenshtein";

/** A miss that is less near than this is not shown. */
export const NEAR_ENOUGH = 0.4;

/** Whether `text` has the whole word. In a script without letter case, any position will do. */
export function hasWord(text: string, word: string): boolean {
  const isLetter = (character = ""): boolean =>
    /\w/.test(character) || character !== character.toUpperCase();
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const joinedBefore = isLetter(word[0]) && isLetter(text[at - 1]);
    const joinedAfter = isLetter(word.at(-1)) && isLetter(text[at + word.length]);
    if (!joinedBefore && !joinedAfter) return true;
  }
  return false;
}

/** The share of the wanted words that occur in `typed`, or how alike the two are spelled. */
export function likeness(wanted: string, typed: string): number {
  const [a, b] = [wanted.toLowerCase(), typed.toLowerCase()];
  const words = a.replace(/<\w+>/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const shared = words.filter((word) => hasWord(b, word)).length / Math.max(words.length, 1);
  const spelling = 1 - 2 * distance(a, b) / Math.max(a.length, b.length);
  return 0.85 * Math.max(shared, spelling);
}
