/** Whether a sentence gives a number as the size of something made or set: "I seeded 145 orders". */

import type { Mention } from "./figure_wording.ts";
import { anyOf } from "./patterns.ts";

/** The stems of words for making or setting something, or for made-up data. */
const STEMS = anyOf(
  "",
  /seed|insert|add|load|fill|mock|stub|spawn|sen[dt]|wr[io]t|written|buil[dt]|ma[kd]|put|pad|us/,
  /creat|generat|populat|simulat|allocat|reserv|configur|hard-?cod|sampl|pick|choo?s|increas|reduc/,
  /truncat|trim|cut|wrap|clamp|split|batch|chunk|keep|allow|accept|reject|repeat|retr[iy]|loop/,
  /fixture|dummy|fake|synthetic|placeholder|test (?:user|data)/,
);
const MAKES = new RegExp(String.raw`\b(?:${STEMS.source})(?:e?s|e|[bdmpt]?(?:ed|ing))?\b`);
/** Words for what came of it. */
const FINDS =
  /\b(?:f[io]u?nds?|there (?:is|are|w\w+)|all|total|count\w*|return\w*|report\w*|show\w*|match\w*|got|gives?|leav\w+|pass\w*|fail\w*)\b/;
const MADE = {
  before: new RegExp(`(?:${MAKES.source})(?:(?!${FINDS.source}).)*$`, "i"),
  after: new RegExp(`^ (?:\\w+ (?:(?:is|are|was|were) )?)?(?:${MAKES.source})`, "i"),
};
/** How many tests there are, or how they came out, is never a choice. */
const OUTCOME =
  /^(?:\/[\d,]+)? (?:\w+ ){0,2}(?:tests?|specs?|pass\w*|fail\w*)\b(?! (?:user|data|row|record|order))/i;

export function isMade({ before, after }: Mention): boolean {
  return !OUTCOME.test(after) && (MADE.before.test(before) || MADE.after.test(after));
}
