import assert from "node:assert/strict";
import { carryIds } from "../../../../lib/learn/themes/method/carry_ids.ts";
import { findRepeats } from "../../../../lib/learn/themes/method/find_repeats.ts";
import { groupPrompts } from "../../../../lib/learn/themes/method/group_prompts.ts";
import { matchTheme } from "../../../../lib/learn/themes/method/matcher.ts";
import { mergeThemes } from "../../../../lib/learn/themes/method/merge_themes.ts";
import { nearestStrangers } from "../../../../lib/learn/themes/method/nearest_strangers.ts";
import { history, ONE_OFFS, RELEASES, REVIEWS, said } from "./histories.ts";

Deno.test("a repeat matches a theme that earlier sessions had already made", () => {
  const prompts = history(REVIEWS, ONE_OFFS, { text: "reply to the review comments" });

  assert.deepEqual(findRepeats(prompts), [{ prompt: "p11", like: "p2" }]);
});

Deno.test("a session learns nothing from itself, or from what was typed after it began", () => {
  const again = { text: "address the review comments", session: "long" };

  assert.deepEqual(findRepeats(history(REVIEWS.slice(0, 2), again, again, again)), []);
  assert.deepEqual(findRepeats(history({ text: "hello", session: "long" }, REVIEWS, again)), []);
});

Deno.test("an id follows its theme through growth, a split and a merge", () => {
  const theme = (letters: string) => ({ prompts: [...letters] });
  const earlier = Object.entries({ grows: "abc", splits: "defghij", small: "klm", large: "nopq" })
    .map(([id, letters]) => ({ id, ...theme(letters) }));

  const ids = carryIds(earlier, ["def", "abcrstuvw", "ghij", "klmnopq", "xyz"].map(theme));

  assert.deepEqual(ids, [undefined, "grows", "splits", "large", undefined]);
});

Deno.test("one prompt in common does not pass an id on", () => {
  const ids = carryIds([{ id: "old", prompts: ["a", "b", "c"] }], [{ prompts: ["c", "d", "e"] }]);

  assert.deepEqual(ids, [undefined]);
});

Deno.test("a merged theme matches the wordings of each part, however small", () => {
  const feedback = said(["answer the bot feedback", "more bot feedback", "see the bot's feedback"]);
  const prompts = history(REVIEWS, REVIEWS, REVIEWS, REVIEWS, feedback, ONE_OFFS);

  const merged = mergeThemes(groupPrompts(prompts), prompts)!;

  assert.equal(merged.sessions, 15);
  assert.ok(matchTheme("any feedback from the bot?", [merged]));
  assert.ok(matchTheme("fix the review comments", [merged]));
  assert.equal(matchTheme("upgrade the database driver", [merged]), undefined);
});

Deno.test("themes whose prompts are gone merge into nothing", () => {
  assert.equal(mergeThemes([{ prompts: ["gone"] }], history(RELEASES)), undefined);
});

Deno.test("strangers share a word with a theme, and neither belong to it nor match it", () => {
  const prompts = history(REVIEWS, ONE_OFFS);
  const [theme] = groupPrompts(prompts);
  const later = history(REVIEWS, ONE_OFFS, ONE_OFFS, { text: "fix the review comments" });

  assert.deepEqual(nearestStrangers(theme!, later, 5).map(({ text }) => text).sort(), [
    "review my design for the billing queue",
    "write comments for the parser's public functions",
  ]);
  assert.equal(nearestStrangers(theme!, later, 1).length, 1);
});
