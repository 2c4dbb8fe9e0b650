/** Fixes that lie inside one argument: its quoting, the flag that carries it, or a piece of it. */

import { BAD_CONTENT, unmatchedGlob } from "../../base/failures/bad_argument.ts";
import type { Failure } from "../../base/failures/failure.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { argumentsOf, isFlag, keyOf, type Part } from "../../base/shell/part.ts";
import type { ParsedFailure } from "./counterpart.ts";

/** An argument that was written another way. Arguments are as a shell would need them typed. */
export interface Respelling {
  /** The arguments that fail, with `…` for whatever may vary. */
  offending: string;
  /** The arguments that work, if they are short enough to show. */
  working?: string;
  advice: string;
}

const LONGEST_SHOWN = 80;
/** A word, or a run of punctuation. */
const TOKEN = /[\w-]+|[^\w\s-]+/g;
/** A number or an id, in which two calls may differ with no lesson in it. */
const VARYING = /(?<![\w-])(?:\d+|(?=[a-f-]*\d)[\da-f-]{7,})(?![\w-])/g;

/** Whether an error objects to what an argument holds. */
export function rejectsContent({ line, excerpt }: Failure): boolean {
  return BAD_CONTENT.test(`${line}\n${excerpt}`);
}

/** The argument that `part` writes differently, if that can have cured the failure. */
export function findRespelling(attempt: ParsedFailure, part: Part): Respelling | undefined {
  const quoted = quotedGlob(attempt, part);
  if (quoted || !rejectsContent(attempt.failure)) return quoted;
  return swappedFlag(attempt, part) ?? changedPiece(attempt, part);
}

function quotedGlob({ failure, failed }: ParsedFailure, part: Part): Respelling | undefined {
  const glob = unmatchedGlob(failure.line) ?? "";
  const [, flag = "", special] = /^(-[\w-]+=)?.*?([*?[])/.exec(glob) ?? [];
  const typed = part.typed[part.words.indexOf(glob)];
  if (!special || !failed.typed.includes(glob) || !typed || typed === glob) return undefined;
  const example = glob.length > LONGEST_SHOWN ? quote(`…${special}…`) : typed;
  const working = [...flagBefore(part, glob), example].join(" ");
  const advice = `Quote the argument, as in \`${keyOf(part)} ${working}\`.`;
  return { offending: `${flag}…${special}…`, working, advice };
}

/** A field that the error names is passed with another flag: `-F id=1` for `-f id=1`. */
function swappedFlag({ failure, failed }: ParsedFailure, part: Part): Respelling | undefined {
  const isOnlyChange = differences(failed, part)?.length === 1;
  for (const field of argumentsOf(failed)) {
    const name = /^([\w.[\]-]+)=/.exec(field)?.[1];
    const again = name && argumentsOf(part).find((word) => word.startsWith(`${name}=`));
    if (!again || !isOnlyChange && !mentions(failure.excerpt, name)) continue;
    const [[before], [after]] = [flagBefore(failed, field), flagBefore(part, again)];
    if (!before || !after || before === after) continue;
    const shown = quote(`${name}=…`);
    return replacement(part, `${before} ${shown}`, `${after} ${shown}`);
  }
  return undefined;
}

/** A piece of a URL, a query or a filter is gone. Unless the error names it, nothing else changed. */
function changedPiece({ failure, failed }: ParsedFailure, part: Part): Respelling | undefined {
  const changed = differences(failed, part);
  for (const old of argumentsOf(failed).filter((word) => !part.words.includes(word))) {
    // A wrong file name is a slip, in a URL as anywhere else.
    if (isFlag(old) && !old.includes("=") || /\/[\w-]+\.\w+$/.test(old)) continue;
    const [flag] = flagBefore(failed, old);
    const isOnlyChange = changed?.length === 1;
    const revised = isOnlyChange && flag ? changed[0] : revisionOf(old, failed, part);
    if (revised === undefined) continue;
    const [before, after] = [old.replace(VARYING, "…"), revised.replace(VARYING, "…")];
    const lost = lostPieces(before, after);
    const piece = lastNamed(lost, failure.line) ??
      (isOnlyChange && lost.length <= 2 ? lost[0] : undefined);
    if (piece === undefined) continue;

    const offending = quote(`…${piece}…`.replace(/…+/g, "…"));
    if (after.length <= LONGEST_SHOWN && !after.includes("\n")) {
      return replacement(part, offending, [...flagBefore(part, revised), quote(after)].join(" "));
    }
    const substitute = substituteFor(piece, before, after);
    const advice = substitute ? `Write \`${substitute}\` in place of` : "Leave out";
    return { offending, advice: `${advice} \`${piece}\`.` };
  }
  return undefined;
}

/** An error goes from the place of the trouble to the trouble itself. */
function lastNamed(pieces: readonly string[], line: string): string | undefined {
  return pieces.filter((piece) => /\w{3}/.test(piece) && mentions(line, piece))
    .sort((a, b) => line.lastIndexOf(b) - line.lastIndexOf(a))[0];
}

function replacement(part: Part, offending: string, working: string): Respelling {
  return { offending, working, advice: `Use \`${keyOf(part)} ${working}\` instead.` };
}

/** The new arguments of `second` by their places, if the two have equally many. */
function differences(first: Part, second: Part): string[] | undefined {
  const [before, after] = [argumentsOf(first), argumentsOf(second)];
  return before.length === after.length
    ? after.filter((word, at) => word !== before[at])
    : undefined;
}

/** The new argument of `part` that keeps at least half of the words of `old`. */
function revisionOf(old: string, failed: Part, part: Part): string | undefined {
  const wordsOf = (text: string) => new Set(text.match(/[\w-]+/g));
  const words = wordsOf(old);
  return argumentsOf(part).find((word) =>
    !failed.words.includes(word) && 2 * words.intersection(wordsOf(word)).size >= words.size
  );
}

/** The tokens of `before` that `after` lacks, or failing those, its neighbours that were parted. */
function lostPieces(before: string, after: string): string[] {
  const kept = new Set(after.match(TOKEN));
  const tokens = (before.match(TOKEN) ?? []).filter((token) => !kept.has(token));
  if (tokens.length > 0) return tokens;
  const pairs = (text: string) =>
    Array.from(text.matchAll(/(?<![\w-])(?=([\w-]+[^\w\s-]+[\w-]+))/g), ([, pair]) => pair!);
  return [...new Set(pairs(before)).difference(new Set(pairs(after)))];
}

/** The new word that stands between the same neighbours as `piece` did. */
function substituteFor(piece: string, before: string, after: string): string | undefined {
  const [old, revised]: string[][] = [before, after].map((text) => text.match(TOKEN) ?? []);
  const at = old!.indexOf(piece);
  return revised!.find((token, index) =>
    !old!.includes(token) && [-2, -1, 1].every((step) => revised![index + step] === old![at + step])
  );
}

function flagBefore({ words }: Part, word: string): string[] {
  const previous = words[words.indexOf(word) - 1] ?? "";
  return isFlag(previous) && !previous.includes("=") ? [previous] : [];
}

function quote(word: string): string {
  return /^[\w…/.,:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
