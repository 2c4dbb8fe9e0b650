/**
 * Which numbers in a message are reported as counts. The rules go by grammar, and list only closed
 * classes of words: a number that fits none of them is taken for a name or a setting.
 */

import { anyOf, FUNCTION_WORD, UNASSERTED } from "../../base/patterns.ts";
import { CONTEXT, MAX_DIGITS } from "./limits.ts";

/** A number that stands alone, and is no part of a word, path, version, time, range or amount. */
const INTEGER =
  /(?<![\w#!$€£¥@~≈<>=^§×\\.:-]|\d[, –]|\D\/)[1-9](?:\d{0,2}(?:,\d{3})+|\d{2,})(?![\w%+°×\\]|[.,:–-]\w|\/\D| \d{3})/g;

/** Before a number, these make it an estimate, a bound or an ordinal. */
const INEXACT =
  /(?:\b(?:about|around|roughly|approx\S*|nearly|almost|over|under|than|up to|at (?:most|least))|[~≈第]) ?$/i;
const UNIT =
  /^ ?(?:[%€£]|(?:[kmgt]i?b|[kmgb]|px|[mnuµμ]?s|[kmg]?[bf]ps|[mb]illion|percent|(?:byte|bit|pixel|\w*sec|\w*second|milli|min|minute|hr|hour|day|week|month|year|degree|dollar|euro|cent)s?)\b)/i;
/** Years, HTTP statuses and file modes, which often stand before a plural: "the 2024 tables". */
const WELL_KNOWN =
  /^(?:(?:19|20)\d\d|20[1246]|30[12478]|40[1345689]|41[0-8]|42[29]|451|499|50[1-4]|644|755|777)$/;

const WORD = String.raw`(?!${FUNCTION_WORD.source})[a-z][\w-]*`;
const PLURAL = String.raw`(?!${FUNCTION_WORD.source})[a-z][a-z-]+[^\Wsiua]s\b`;

/** "145 new rows", "613/617 files", "312个". A word in -s that has an object is a verb: "142 adds the index". */
const COUNTS = new RegExp(
  String
    .raw`^ ?[\u0370-\u1fff\u3040-\ud7af]|^(?:/[\d,]+)? (?:${WORD} ){0,2}${PLURAL}(?! (?:the|an?|its?|that)\b)`,
  "i",
);
/** "613 passed", "613/617 tests". */
const OUTCOME = /^(?:\/[\d,]+)? (?:\w+ )?(?:tests|specs|pass(?:ed|ing)?|fail(?:ed|ing)?)\b/;
/** A noun before a number makes it a name: "line 612", "Chrome 131". A verb has an ending. */
const NAMED = new RegExp(
  String.raw`[^\s-] ${WORD}(?<!ed|ing|[^\Wsiu]s|ran|found|wrote|got|total) $`,
  "i",
);
/** "Rows: 1495", "the total is now 1495", "the count went from 1495 to 1612". */
const AMOUNT = new RegExp(
  String.raw`(?<![\w.])(?:total|count|sum|${PLURAL})(?: \w+){0,3}?` +
    String.raw`(?::| \|| is| are| was| were| of| from)(?: now)? (?:[\d,]+ (?:to|→|->) )?$`,
  "i",
);
/** Words for what came of some work, as opposed to what was put into it. */
const RESULT = anyOf(
  "i",
  /\b(?:f[io]u?nds?|there (?:is|are|w\w+)|all|total|got)\b/,
  /\b(?:count|return|report|show|match|pass|fail)\w*/,
);

/** A number that could be a figure, in its sentence. */
export interface Mention {
  /** As it is written. */
  figure: string;
  sentence: string;
  before: string;
  after: string;
  /** Its message has no English function word, so a noun may be any word not in lower case. */
  isForeign: boolean;
}

export function mentionsIn(sentences: readonly string[]): Mention[] {
  const isForeign = !sentences.some((sentence) => FUNCTION_WORD.test(sentence));
  return sentences.flatMap((sentence) =>
    [...sentence.matchAll(INTEGER)].map(({ 0: figure, index }) => ({
      figure,
      sentence,
      before: sentence.slice(Math.max(index - CONTEXT, 0), index),
      after: sentence.slice(index + figure.length, index + figure.length + CONTEXT),
      isForeign,
    }))
  ).filter(({ figure }) => valueOf(figure) < 10 ** MAX_DIGITS && !isRound(valueOf(figure)));
}

export function valueOf(figure: string): number {
  return Number(figure.replaceAll(",", ""));
}

export function isFinding({ figure, sentence, before, after, isForeign }: Mention): boolean {
  if (UNASSERTED.test(sentence) || INEXACT.test(before) || UNIT.test(after)) return false;
  if (WELL_KNOWN.test(figure)) return OUTCOME.test(after) && !NAMED.test(before);
  // No name is written with a thousands separator.
  if (figure.includes(",") || AMOUNT.test(before)) return true;
  if (isForeign && /^ ?[^\P{L}a-z]/u.test(after)) return true;
  return (COUNTS.test(after) || OUTCOME.test(after)) && !NAMED.test(before);
}

/** Whether a number is given as a result, and not as the size of something made or set. */
export function isResult({ before, after }: Mention): boolean {
  return OUTCOME.test(after) || RESULT.test(before) || AMOUNT.test(before);
}

/** In decimal, at most two digits that matter: 120, 25000. In binary: 256, 768, 65535. */
function isRound(value: number): boolean {
  return /^\d\d0+$/.test(`${value}`) || /^(?:11?0+|1+)$/.test(value.toString(2));
}
