/** Which numbers in a message are reported as findings. Most others are names, settings or lore. */

import { MAX_DIGITS } from "./limits.ts";
import { anyOf } from "./patterns.ts";

/** How much of a sentence is looked at on each side of a number. */
const CONTEXT = 80;

/** A number that stands alone, and is no part of a word, path, version, time, range or amount. */
const INTEGER =
  /(?<![\w#!$€£¥@~≈<>=^§×\\.:-]|\d[, –]|\D\/)[1-9](?:\d{0,2}(?:,\d{3})+|\d{2,})(?![\w%+°×\\]|[.,:–-]\w|\/\D| \d{3})/g;

/** A sentence that asks, supposes, advises or owns up to a doubt reports nothing. */
const UNREPORTED = anyOf(
  "i",
  /\?|\b(?:if|suppose|imagine|e\.g|for (?:example|instance)|would|should|might|recommend|suggest)\b/,
  /\b(?:estimat\w+|guess|typical(?:ly)?|usually|unverified|unconfirmed|unchecked)\b/,
  /(?:\bnot|n['’]t) (?:\w+ ){0,2}(?:verif|confirm|check|count|measur)/,
);

/** Words before a number that make it a name or an estimate. */
const LABELS = anyOf(
  "",
  /\b(?:line|issue|pr|pull request|ticket|port|pid|id|code|version|year)s?|第/,
  /\b(?:ln|row|column|col|page|bug|step|release|build|status|http|error|exit|mode|an?)/,
  /\b(?:user|account|order|job|task|commit|iso|rfc)/,
  /\b(?:localhost|listen(?:s|ing)?|exposed|bound) (?:on|at|to)/,
  /\b(?:about|around|roughly|approximately|approx\.?|nearly|almost|over|under|than|up to)|[~≈©]/,
);
/** A label holds for a whole list: "lines 412, 415 and 418". */
const LABELLED = new RegExp(
  String.raw`(?:${LABELS.source})[ #]*(?:\d+(?:-\d+)?(?:,? and|,? or| to| through|,) )*$`,
  "i",
);
/** A value with a name for a key, or one that was chosen and not found. */
const GIVEN = anyOf(
  "i",
  /\b(?:line|issue|pr|port|pid|id|code|version|year|status|mode)(?: is| was|:| \|) $/,
  /\b(?:pin|otp|password|zip|postcode|z-index|breakpoint)(?: is| was|:| \|)(?: now)? $/,
  /\b(?:try|you can|you could|changed|raised|lowered|bump(?:ed)?|(?<!(?:data|test|result) )sets?)\b[^,;]*$/,
  /\b(?:width|height|delay|interval|limit(?:s|ed)?|cap(?:s|ped)?|defaults?|timeout|threshold|max(?:imum)?|seed|(?:batch|page|chunk|pool) size)\b[^,;]*$/,
);
/** "Chrome 131", "RFC 9110": a capital that does not begin the sentence, or a word of capitals. */
const PROPER_NAME = /(?:[a-z,] [A-Z]\w*|\b(?!ALL)[A-Z]{2,}) $/;
/** "At 221 Baker Street". */
const IN_ADDRESS = { before: /\bat $/i, after: /^ [A-Z][a-z]+ [A-Z]/ };
const IN_SUM = { before: /\d [-+x×÷=] $/, after: /^ [-+x×÷=] \d/ };
const UNIT = anyOf(
  "i",
  /^ ?(?:[%€£]|(?:[kmgt]i?b|[kmgb]|bytes?|bits?|px|pixels?|r?em|pt|dpi|[mnuµμ]?s|(?:m|milli|micro|nano)?sec(?:ond)?s?|millis|min(?:ute)?s?|h|hrs?|hours?|days?|weeks?|[kmg]?hz|[kmg]?bps|fps|[ckm]m|kg|x|percent|degrees|usd|eur|gbp)\b)/,
  /^ (?:thousand|[mb]illion|dollars|euros|pounds|cents|months|years|(?:square )?(?:feet|met(?:re|er)s)|wide|tall|high)\b/,
);

/** The word after a number is what it counts, unless it is a joining word, an adverb or a verb. */
const COUNTS =
  /^(?:\/\d[\d,]*)? ?(?!(?:and|or|but|for|in|on|at|to|by|as|with|from|is|was|when|which|that|so|now|here|instead|because|again|too|locally|can|will|the|an?)\b|\w+s (?:the|an?|it)\b)\p{L}/u;
/** With nothing counted, a number is a finding where a value stands: "Rows: 1495", "it was 1495". */
const VALUE =
  /(?:[:|→] *|\d\/|\b(?:is|are|was|were|now|total(?: of|s|l?ed)?|count(?: of|ed)?|found|got|from|to|out of) )$/i;

/** These are figures only before a plural that is not their own: "404 tests", not "404 errors". */
const YEAR = /^(?:19|20)\d\d$/;
const STATUS = /^(?:20[1246]|30[12478]|40[1345689]|41[0-8]|42[29]|451|499|50[1-4])$/;
const FILE_MODE = /^(?:444|555|644|664|666|755|775|777)$/;
const WELL_KNOWN = anyOf("", YEAR, STATUS, FILE_MODE);
const DATED = /\b(?:in|since|by|the|its|our|your|\d{4},? (?:and|or)) $/i;
const PLURAL =
  /^ (?:pass|fail|(?:(?!(?:for|on|in|with|to|and|or) )[a-z]+ )?(?!error|response|page|code|retrie|redirect|permission)[a-z]{2,}[^\Wsiua]s\b)/;

/** A number that could be a figure, in its sentence. */
export interface Mention {
  /** As it is written. */
  figure: string;
  sentence: string;
  before: string;
  after: string;
}

export function mentionsIn(sentences: readonly string[]): Mention[] {
  return sentences.flatMap((sentence) =>
    [...sentence.matchAll(INTEGER)].map(({ 0: figure, index }) => ({
      figure,
      sentence,
      before: sentence.slice(Math.max(index - CONTEXT, 0), index),
      after: sentence.slice(index + figure.length, index + figure.length + CONTEXT),
    }))
  ).filter(({ figure }) => valueOf(figure) < 10 ** MAX_DIGITS && !isRound(valueOf(figure)));
}

export function valueOf(figure: string): number {
  return Number(figure.replaceAll(",", ""));
}

export function isFinding({ figure, sentence, before, after }: Mention): boolean {
  if (UNREPORTED.test(sentence)) return false;
  if ([LABELLED, GIVEN, PROPER_NAME, IN_SUM.before].some((each) => each.test(before))) return false;
  if (UNIT.test(after) || IN_SUM.after.test(after)) return false;
  if (IN_ADDRESS.before.test(before) && IN_ADDRESS.after.test(after)) return false;
  if (WELL_KNOWN.test(figure)) return PLURAL.test(after) && !DATED.test(before);
  return COUNTS.test(after) || VALUE.test(before);
}

/** In decimal, at most two digits that matter: 120, 25000. In binary: 256, 768, 65535. */
function isRound(value: number): boolean {
  return /^\d\d0+$/.test(`${value}`) || /^(?:11?0+|1+)$/.test(value.toString(2));
}
