/** A text's words in the form that a theme's trigger has them: each stem as a hash. */

import { readTypedText } from "../../host/typed_text.ts";
import { wordsOf } from "../themes/method/words.ts";

export function hashedWords(text: string): Set<string> {
  return new Set(Array.from(wordsOf(text), hashWord));
}

/** The words of a prompt as it came. One that is `/name` has none: its skill is chosen already. */
export function typedWords(prompt = ""): Set<string> {
  const typed = readTypedText(prompt);
  return hashedWords(typed && !typed.skill ? typed.text : "");
}

/** Twenty bits of FNV-1a. Shared lesson files hold its results, so it must never change. */
export function hashWord(word: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return (((hash >>> 20) ^ hash) & 0xfffff).toString(16).padStart(5, "0");
}
