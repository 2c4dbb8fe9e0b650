/** What the writer of a message states in it. Whatever might be something else is left out. */

import { MAX_MESSAGE_LENGTH } from "./limits.ts";
import { anyOf } from "./patterns.ts";

/** Code, quotations, addresses and a commit's trailers: none of it is the writer's own statement. */
const NOT_STATED = anyOf(
  "gm",
  /(?:```|~~~)[^]*?(?:```|~~~|(?![^]))|``.*?``|`[^`\n]*`|^ *>.*|^(?: {4}|\t)[ \t]*[^-*+\d\s].*/,
  /"[^"\n]*"|“[^”\n]{0,300}”|(?<!\w)['‘][^'’\n]{1,300}['’](?!\w)/,
  /\]\([^)\n]{0,300}\)|\bhttps?:\/\/\S+|^[A-Z][a-z]+(?:-\w+)+: .*/,
);
/** The list under a heading of this kind is of things yet to be done. */
const PLAN =
  /^[# ]*(?:\w+ )?(?:next(?: steps?)?|criteria|to-?do|goals?|plan|definition of done):? *\n+(?: *(?:[-+•]|\d+[.)])? +.*\n?)+/gim;
/** A table with such a column is a directory, and its numbers are names. */
const DIRECTORY =
  /^\|(?:.*\|)? *(?:port|line|p?id|code|version|issue|pr|year) *\|.*\n\|[-:| ]+\n(?:\|.*\n?)*/gim;

export function sentencesOf(message: string): string[] {
  const text = message.length > MAX_MESSAGE_LENGTH ? "" : message.replaceAll("\r", "")
    .replace(NOT_STATED, "…").replaceAll("*", "").replace(PLAN, "").replace(DIRECTORY, "");
  return text.split(/(?<=[.!?])(?<!\b(?:[Ee]\.g|approx)\.) |\n/);
}
