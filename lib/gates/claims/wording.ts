/** The claims in a message. Whatever might be something else is left out. */

import { MAX_DIGITS, MAX_MESSAGE_LENGTH } from "./limits.ts";

export interface Claims {
  /** The integers that it states, as they are written. */
  figures: string[];
  /** The words in which it says that tests pass. */
  testsPass: string | undefined;
  /** It also says that some do not. */
  admitsFailure: boolean;
}

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Code, quotations, addresses and a commit's trailers: none of it is the writer's own statement. */
const NOT_STATED = anyOf(
  "gm",
  /(?:```|~~~)[^]*?(?:```|~~~|(?![^]))|``.*?``|`[^`\n]*`|^ *>.*/,
  /"[^"\n]*"|“[^”\n]{0,300}”|(?<!\w)['‘][^'’\n]{1,300}['’](?!\w)/,
  /\]\([^)\n]{0,300}\)|\bhttps?:\/\/\S+|^[A-Z][a-z]+(?:-\w+)+: .*/,
);

/** A number that stands alone, and is no part of a word, path, version, time, range or amount. */
const INTEGER =
  /(?<![\w#$€£¥@~≈<>=^§/\\.:-]|\d[, –])[1-9](?:\d{0,2}(?:,\d{3})+|\d{2,})(?![\w%+°×\\]|[.,:–-]\w|\/\D| \d{3}\b)/g;
/** At most two digits that matter: 120, 1500, 25000. */
const ROUND = /^\d\d0+$/;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d+\w*)?,?/;
/** Words before a number that make it a name, a date or an estimate. */
const LABEL = new RegExp(
  `(?:${
    anyOf(
      "",
      /\b(?:line|ln|row|column|col|page|issue|pr|request|ticket|bug|step|version|release|build)s?/,
      /\b(?:port|pid|id|code|status|http|error|exit|signal|mode|chmod|rfc|iso|pep|year|q[1-4])s?/,
      /\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|over|under|than|up to)|[~≈©]/,
      MONTH,
    ).source
  })[ :#(]*(?:\\d+(?:-\\d+)?(?:,? and|,? or| to|,) )*$`,
  "i",
);
const UNIT =
  /^ ?(?:%|(?:[kmgt]i?b|[kmgb]|bytes?|bits?|px|pixels?|r?em|pt|dpi|[mnµ]?s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|[kmg]?hz|[kmg]?bps|fps|[ckm]m|kg|x)\b)/i;
/** Nothing that can be counted follows, as it does in "2024 tests". */
const YEAR = /^(?:19|20)\d\d(?! (?:[a-z]+ )?[a-z]{2,}[^\Wsiu]s\b| pass| fail)/;

const TESTS = /(?:tests?|specs?|(?:test )?suites?)/.source;
const PASS = /(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)/.source;
const LINK = /(?:are|is|all|now|still|have|has|also|remain|continue to|\(?\d[\d,/]*\)?)/.source;
const TESTS_PASS = new RegExp(
  `\\b${TESTS}:? (?:${LINK} ){0,4}${PASS}\\b(?![-/]| (?:an?|the|it|them|through|into|to|null)\\b)`,
  "i",
);
/** In the same sentence, these deny the claim, or make it a condition, a plan or another's word. */
const NOT_ASSERTED = anyOf(
  "i",
  /\?|n['’]t\b|\b(?:not|never|cannot|unable|unverified|untested|only|except)\b|\[ \]/,
  /\b(?:if|once|when|whenever|whether|unless|until|should|would|will|could|may|might|must)\b/,
  /['’]ll\b|\b(?:expect\w*|assum\w+|hopefully|probably|likely|before|previously|earlier)\b/,
  /\b(?:says?|said|reports?|reported|reportedly|claims?|claimed|according to)\b/,
);
/** These do so only before the claim: "no tests pass", "make sure the tests pass". */
const LEADS_ELSEWHERE =
  /\b(?:no|none|some|most|few|make|makes|get|ensures?|verify|confirm|check|needs?|requires?|so that|goal|criteria|todo|next)\b/i;
const ADMISSION =
  /(?<![\d,])[1-9]\d* (?:\w+ ){0,2}(?:fail|error)|\b(?:still|remaining|pre-?existing|unrelated|known|expected) (?:\w+ ){0,2}fail|\b(?:tests?|specs?|is|are) fail(?:s|ing)?\b|\bfail\w* (?:\w+ ){0,3}(?:pre-?existing|unrelated)/i;

export function claimsIn(message: string): Claims {
  const text = message.length > MAX_MESSAGE_LENGTH
    ? ""
    : message.replace(NOT_STATED, "…").replace(/\*+|\r/g, "");
  const testsPass = testClaimIn(text);
  const admitsFailure = testsPass !== undefined && ADMISSION.test(text);
  return { figures: figuresIn(text), testsPass, admitsFailure };
}

export function valueOf(figure: string): number {
  return Number(figure.replaceAll(",", ""));
}

function figuresIn(text: string): string[] {
  const stated = [...text.matchAll(INTEGER)].filter(({ 0: figure, index }) => {
    const digits = String(valueOf(figure));
    if (digits.length > MAX_DIGITS || ROUND.test(digits)) return false;
    const after = text.slice(index + figure.length, index + figure.length + 40);
    if (UNIT.test(after) || figure.length === 4 && YEAR.test(figure + after)) return false;
    return !LABEL.test(text.slice(Math.max(index - 60, 0), index));
  });
  return [...new Set(stated.map(([figure]) => figure))];
}

function testClaimIn(text: string): string | undefined {
  if (!TESTS_PASS.test(text)) return undefined;
  for (const sentence of text.split(/(?<=[.!?]) |\n/)) {
    const claim = TESTS_PASS.exec(sentence);
    if (!claim || NOT_ASSERTED.test(sentence)) continue;
    if (!LEADS_ELSEWHERE.test(sentence.slice(0, claim.index))) return claim[0];
  }
  return undefined;
}
