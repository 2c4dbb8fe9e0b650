/** The numbers that an agent puts into its own code and commands, such as the 145 of `range(145)`. */

import type { CallEvent } from "../../base/event.ts";
import { lastSegment, toForwardSlashes } from "../../base/paths.ts";
import { keyOf, type Part } from "../../base/shell/part.ts";
import { kindOfFile } from "../file_kinds.ts";

/** Before a word, a number is prose, as in a comment or a message, unless it is a flag's value. */
const LITERAL = /(?<![\w.])\d(?:_?\d){2,3}(?!\.?\w)(?:(?<=\s--?[a-z-]+ \d+)|(?! [a-z]{2}))/gi;
/** What these are given is a message, or something to look for. */
const WORDY = /^(?:git|gh|glab|[ef]?grep|rg)\b/;

/** `parts` are those of the call's command, if it has one. */
export function literalsIn({ input, rewrite }: CallEvent, parts: readonly Part[]): number[] {
  if (rewrite === undefined) {
    const isCode = parts.length > 0 && !parts.some((part) => WORDY.test(keyOf(part)));
    return isCode ? literalsOf(input) : [];
  }
  if (
    kindOfFile({ path: lastSegment(toForwardSlashes(input)), binary: false }, "docs") === "docs"
  ) {
    return [];
  }
  return typeof rewrite === "string"
    ? literalsOf(rewrite)
    : rewrite.flatMap(({ to }) => literalsOf(to));
}

/** With the number before each: `range(1, 146)` makes 145. */
function literalsOf(code: string): number[] {
  return (code.match(LITERAL) ?? []).map((digits) => Number(digits.replaceAll("_", "")))
    .flatMap((number) => number > 0 ? [number, number - 1] : []);
}
