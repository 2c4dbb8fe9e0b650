/** Kept themes, all of which a hook has to try on every prompt. */

import { saveLesson } from "../../../lib/learn/lessons/catalog.ts";
import { lessonOf } from "../../../lib/learn/lessons/draft.ts";
import { wordsOf } from "../../../lib/learn/themes/method/words.ts";
import { themeTrigger } from "../../../lib/learn/triggers/theme.ts";
import { openStore } from "../../../lib/store/open.ts";
import type { Random } from "./random.ts";

/** The theme that the bench sets off. */
export const THEME = {
  prompt: "Please go through the reviewer's comments on the pull request, and answer each thread",
  text: "Reply in the thread before resolving it",
};

const MATCHER_WORDS = 24;

/** Every matcher has as many words as one can have. */
export function keepThemes(r: Random, state: string, project: string, count: number): void {
  using store = openStore(state);
  store.transaction(() => {
    for (let n = 0; n < count; n++) {
      const words = n === 0 ? [...wordsOf(THEME.prompt)] : [];
      while (words.length < MATCHER_WORDS) words.push(r.hex(5));
      const id = r.hex(10).slice(0, 10);
      const matcher = {
        words: Object.fromEntries(words.map((word) => [word, 0.2])),
        threshold: 0.5,
      };
      const text = n === 0 ? THEME.text : `The rule of the theme ${id}`;
      const triggers = { themes: [themeTrigger({ id, matcher })] };
      const draft = { text, triggers, project, tier: "reminder", scope: "project" } as const;
      saveLesson(store, lessonOf(draft, { id, lineage: id, created: Date.now() }));
    }
  });
}
