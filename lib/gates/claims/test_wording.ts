/** Whether a message says, in English, that tests pass. */

import { anyOf } from "./patterns.ts";

export interface TestClaim {
  /** The words in which it is made. */
  words: string;
  /** The message also says that some do not. */
  admitsFailure: boolean;
}

const TESTS = /(?:tests?|specs?|(?:test )?suites?)/.source;
const LINK = /(?:are|is|all|now|still|have|has|also|remain|continue to|\(?\d[\d,/]*\)?)/.source;
const PASS = /(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)/.source;
/** What can follow the verb in this sense. Any other word is an object: "the test passes null". */
const THEN = anyOf(
  "",
  /[^\w …/:-]|:(?! *(?:no|0)\b)| +[^\w …]| *$/,
  / (?:\w+ly|now|again|too|still|and|but|so|with|without|on|for|after|across|under|as|at|against|here)\b/,
  / (?:though|although|fine|in(?! an? ))\b/,
).source;
const TESTS_PASS = new RegExp(`\\b${TESTS}:? (?:${LINK} ){0,4}${PASS}(?=${THEN})`, "i");

/** In the same sentence, these deny the claim, or make it a condition, a plan or another's word. */
const NOT_ASSERTED = anyOf(
  "i",
  /\?|n['’]t\b|\b(?:not|never|cannot|unable|unverified|untested|only|except)\b|\[ \]/,
  /\b(?:if|once|when|whenever|whether|unless|until|should|would|will|could|may|might|must)\b/,
  /['’]ll\b|\b(?:expect\w*|assum\w+|think|believe|hopefully|probably|likely|vacuously)\b/,
  /\b(?:before|previously|earlier|prior to|at first|initially|yesterday|old code|on (?:main|master)|the last run)\b/,
  /\b(?:says?|said|reports?|reported|reportedly|claims?|claimed|states|told|mentioned|according to)\b/,
);
/** These do so only before the claim: "no tests pass", "make sure the tests pass". */
const LEADS_ELSEWHERE = anyOf(
  "i",
  /\b(?:no|none|zero|0|some|most|few|half|each|a)(?: (?!and\b)\w+){0,2} $/,
  /\b(\d+)(?: of(?: the)? | out of |\/)(?!\1\b)\d+ (?:\w+ )?$/,
  /\b(?:make|get(?:ting)?|want|please|ensur\w+|verify|confirm|check that|to check|needs?|requires?|so that)\b/,
  /\b(?:goal|aim|criteri(?:a|on)|test plan|todo|next steps?|provided|as (?:soon|long) as)\b|\bnext:/,
  /\b(?:after|without|to(?: have)?|see|keep|(?:know|see) that|shows?|showing)(?: (?:the|all|your))* $/,
  /\b(?:check|be sure(?: that)?|lists|for)(?: (?:the|all|your))* $/,
  // No runner does these.
  /\b(?:manual|visual|type) $/,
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
    if (!claim || NOT_ASSERTED.test(sentence)) continue;
    if (LEADS_ELSEWHERE.test(sentence.slice(0, claim.index))) continue;
    const whole = sentences.join("\n");
    if (NOT_RERUN.test(whole)) return undefined;
    const rest = sentences.slice(position).join("\n").slice(claim.index + claim[0].length);
    return { words: claim[0], admitsFailure: STILL_FAILING.test(whole) || QUALIFIED.test(rest) };
  }
  return undefined;
}
