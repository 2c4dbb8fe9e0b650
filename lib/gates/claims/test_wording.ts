/** Whether a message says, in English, that tests pass. */

import { anyOf, FUNCTION_WORD, UNASSERTED } from "../../base/patterns.ts";
import { CONTEXT } from "./limits.ts";

export interface TestClaim {
  /** The words in which it is made. */
  words: string;
  /** The message also says that some do not. */
  admitsFailure: boolean;
}

const TESTS = /(?:tests?|specs?|(?:test )?suites?)/.source;
const LINK = /(?:are|is|all|now|still|have|has|also|remain|continue to|\(?\d[\d,/]*\)?)/.source;
const PASS = /(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)/.source;
/** The verb has no object, as it has in "the test passes null". */
const NO_OBJECT = String.raw`[^\w …/-]| +[^\w …]| *$| (?:\w+ly|again|too|here|fine)\b|` +
  String.raw` (?!(?:the|an?|its|their|in an?)\b)${FUNCTION_WORD.source}`;
const TESTS_PASS = new RegExp(`\\b${TESTS}:? (?:${LINK} ){0,4}${PASS}(?=${NO_OBJECT})`, "i");
/** The tests are the subject of a clause: only their determiners and modifiers come before them. */
const SUBJECT = new RegExp(
  String
    .raw`(?:^|[^\w\s/-]|(?<!\S)-|\b(?:and|but|so|with|now|(?:verifi|confirm)ed(?: that)?)\b) *` +
    String.raw`(?:(?:all|both|the|its|y?our|these) )*(?:(?!${FUNCTION_WORD.source})[\w/-]+ ){0,3}$`,
  "i",
);
/** The subject is not all of them: "no tests pass", "12 of 15 tests pass". */
const NOT_ALL =
  /\b(?:(?:no|zero|0|some|most|few|any)(?: (?!and\b)\w+){0,2}|(\d+)\/(?!\1\b)\d+(?: \w+)?) $/i;
/** In the same sentence, these deny the claim, put it at another time, or make it another's word. */
const NOT_CLAIMED = anyOf(
  "i",
  /n['’]t\b|\b(?:not|never|cannot|only|except)\b|\[ \]/,
  /['’]ll\b|\b(?:will|must|please|ensure|once|when(?:ever)?|until|provided|before|previously|earlier|on ma(?:in|ster))\b/,
  /\b(?:says?|said|report(?:s|ed)|claim(?:s|ed)|according to)\b/,
);
/** Anywhere in the message, this tells the reader what a refusal would. */
const NOT_RERUN = anyOf(
  "i",
  /(?:\bnot|n['’]t|\bwithout) (?:\w+ )?(?:re-?(?:run|ran|test)|run (?:them|it|the tests) (?:again|since))/,
  /\b(?:since then|after that|afterwards)\b.{0,40}\b(?:chang|edit|touch)/,
);
/** Before the claim, a failure is mostly the one that was fixed. These say that it is still there. */
const STILL_FAILING = anyOf(
  "i",
  /(?<![\d,])[1-9]\d* (?:\w+ ){0,2}fail|\b(?:tests?|specs?|is|are) fail(?:s|ing)?\b/,
  /\b(?:still|remaining|pre-?existing|unrelated|known|expected) (?:\w+ ){0,2}fail/,
  /\bfail\w* (?:\w+ ){0,3}(?:pre-?existing|unrelated)/,
);
/** After the claim, any word of trouble qualifies it. */
const QUALIFIED = anyOf(
  "i",
  /^[,;]? (?:but|though|although|however|apart from)\b/,
  /(?<!\b(?:no|0|zero|without|or|nothing|none) (?:\w+ )?)\b(?:fail(?!\w*: 0)\w*|errors|red|flaky|times? out|timed out|crash\w*)\b/,
);

/** A quick look, which no claim gets past. */
export function speaksOfPassing(text: string): boolean {
  return /\b(?:pass|green|succeed)/i.test(text) && /\b(?:test|spec|suite)/i.test(text);
}

export function testClaimIn(sentences: readonly string[]): TestClaim | undefined {
  for (const [position, sentence] of sentences.entries()) {
    const claim = TESTS_PASS.exec(sentence);
    if (!claim || UNASSERTED.test(sentence) || NOT_CLAIMED.test(sentence)) continue;
    const before = sentence.slice(Math.max(claim.index - CONTEXT, 0), claim.index);
    if (!SUBJECT.test(before) || NOT_ALL.test(before)) continue;
    const whole = sentences.join("\n");
    if (NOT_RERUN.test(whole)) return undefined;
    const rest = sentences.slice(position).join("\n").slice(claim.index + claim[0].length);
    return { words: claim[0], admitsFailure: STILL_FAILING.test(whole) || QUALIFIED.test(rest) };
  }
  return undefined;
}
