import { hasWord, NEAR_ENOUGH } from "./likeness.ts";
import { longest } from "./match_input.ts";
import type { Miss, Trigger } from "./trigger.ts";

/** Words that a prompt must have all of. */
export const KEYWORD: Trigger = {
  kind: "keyword",
  rank: 20,
  flag: { value: "WORD", help: "a prompt with all the keywords" },
  separator: /,/,
  lookup: "keyword",
  needles: (words) => [longest(words).toLowerCase()],
  moment: () => "prompt",
  match: (words, { prompt = "" }) =>
    words.every((word) => hasWord(prompt, word.toLowerCase())) ? words.join(" ") : undefined,
  describe: (words) => [`a prompt with ${words.map((word) => `"${word}"`).join(" and ")}`],
  misses(words, { prompt = "" }): Miss[] {
    const text = prompt.toLowerCase();
    const missing = words.filter((word) => !hasWord(text, word.toLowerCase()));
    const inPart = words.filter((word) => text.includes(word.toLowerCase())).length;
    const reason = `The prompt lacks ${missing.map((word) => `the word "${word}"`).join(" and ")}`;
    return [[inPart && NEAR_ENOUGH + inPart / (2 * words.length), reason]];
  },
  examples: (words) => [
    [{ prompt: `A question about ${words.join(" and ")}` }],
    [{ prompt: `A question about ${words.slice(1).join(" and ") || "something else"}` }],
  ],
};
