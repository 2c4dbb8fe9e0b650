import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { THEME } from "../triggers/theme.ts";
import { typedWords } from "../triggers/theme_words.ts";
import { lessonsFor } from "./lookup.ts";

/**
 * Whether the lesson of some theme comes up at a prompt. A teammate's lesson for the same request has
 * another theme's id, so only its trigger can tell.
 */
export function isCovered(store: Store, prompt: string, place: Place): boolean {
  const input = { themeWords: typedWords(prompt) };
  return lessonsFor(store, input, place)
    .some(({ triggers: { themes } }) => themes && THEME.match(themes, input, {}));
}
