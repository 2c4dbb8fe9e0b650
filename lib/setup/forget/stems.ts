import type { Matcher } from "../../learn/themes/method/matcher.ts";
import { wordsOf } from "../../learn/themes/method/words.ts";
import { dropStaleThemes } from "../../learn/themes/refresh.ts";
import { inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";

/** Drops from each theme's matcher the stems that its prompts no longer have, and regroups later. */
export function dropLostStems(store: Store): void {
  // A backup may be from before there were themes.
  if (!store.get("SELECT 1 FROM sqlite_schema WHERE name = 'themes'")) return;
  const themes = store.all<{ id: string; matcher: string }>("SELECT id, matcher FROM themes");
  inBursts(store, themes, ({ id, matcher }) => {
    const prompts = store.all<{ text: string }>("SELECT text FROM prompts WHERE theme = ?", id);
    const stems = new Set(prompts.flatMap(({ text }) => [...wordsOf(text)]));
    const before: Matcher = JSON.parse(matcher);
    const words = Object.fromEntries(
      Object.entries(before.words).filter(([stem]) => stems.has(stem)),
    );
    store.run(
      "UPDATE themes SET matcher = ? WHERE id = ?",
      JSON.stringify({ ...before, words }),
      id,
    );
  });
  dropStaleThemes(store);
}
