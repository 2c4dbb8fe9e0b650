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
  /(?<![\w#$€£¥@~≈<>=^§×\\.:-]|\d[, –]|\D\/)[1-9](?:\d{0,2}(?:,\d{3})+|\d{2,})(?![\w%+°×\\]|[.,:–-]\w|\/\D| \d{3}\b)/g;
/** At most two digits that matter: 120, 1500, 25000. */
const ROUND = /^\d\d0+$/;
/** Words before a number that make it a name or an estimate. */
const LABELS = anyOf(
  "",
  /\b(?:line|issue|pr|pull request|ticket|port|pid|id|code|version|year)s?/,
  /\b(?:ln|row|column|col|page|bug|step|release|build|status|http|error|exit|mode|rfc|iso|pep)/,
  /\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|over|under|than|up to)|[~≈©]/,
);
/** A label holds for a whole list: "lines 412, 415 and 418". */
const LABELLED = new RegExp(
  String.raw`(?:${LABELS.source})[ :#]*(?:\d+(?:-\d+)?(?:,? and|,? or| to|,) )*$`,
  "i",
);
const UNIT =
  /^ ?(?:%|(?:[kmgt]i?b|[kmgb]|bytes?|bits?|px|pixels?|r?em|pt|dpi|[mnµ]?s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|h|hours?|days?|[kmg]?hz|[kmg]?bps|fps|[ckm]m|kg|x)\b)/i;
/** Years and HTTP statuses. They are figures only where they count something: "404 tests". */
const WELL_KNOWN = /^(?:(?:19|20)\d\d|20[1246]|30[12478]|40[1345689]|41[358]|42[29]|50[1-4])$/;
const COUNTED = /^ (?:pass|fail|(?:[a-z]+ )?(?!error|response|page|code)[a-z]{2,}[^\Wsiua]s\b)/;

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
const LEADS_ELSEWHERE = anyOf(
  "i",
  /\b(?:no|none|some|most|few)(?: (?!and\b)\w+){0,2} $/,
  /\b(?:make|get|ensur\w+|verify|check that|to (?:check|confirm)|needs?|requires?|so that)\b/,
  /\b(?:goal|criteria|todo|next steps?)\b/,
);
const ADMISSION = anyOf(
  "i",
  /(?<![\d,])[1-9]\d* (?:\w+ ){0,2}fail|\b(?:tests?|specs?|is|are) fail(?:s|ing)?\b/,
  /\b(?:still|remaining|pre-?existing|unrelated|known|expected) (?:\w+ ){0,2}fail/,
  /\bfail\w* (?:\w+ ){0,3}(?:pre-?existing|unrelated)/,
  /\bpass(?:es|ed|ing)?[,;]? (?:but|though|although|however|apart from)\b/,
);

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
    if (UNIT.test(after) || WELL_KNOWN.test(figure) && !COUNTED.test(after)) return false;
    return !LABELLED.test(text.slice(Math.max(index - 60, 0), index));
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
