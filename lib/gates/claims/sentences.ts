/** What the writer of a message states in it. Whatever might be something else is left out. */

import { anyOf } from "../../base/patterns.ts";
import { MAX_MESSAGE_LENGTH } from "./limits.ts";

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
const TABLE = /^\|.*\n\|[-:| ]+\n(?:\|.*\n?)*/gm;

export function sentencesOf(message: string): string[] {
  const text = message.length > MAX_MESSAGE_LENGTH ? "" : message.replaceAll("\r", "")
    .replace(NOT_STATED, "…").replaceAll("*", "").replace(PLAN, "").replace(TABLE, labelCells);
  return text.split(/(?<=[.!?])(?<!\b(?:[Ee]\.g|approx)\.) |\n/);
}

/** A cell a line. One that is a number follows the names of its row and column: "a.ts Lines: 437". */
function labelCells(table: string): string {
  const [head = [], , ...rows] = table.split("\n").map((row) =>
    row.split("|").map((cell) => cell.trim())
  );
  return rows.flatMap((row) =>
    row.map((cell, column) => /^[\d,]+$/.test(cell) ? `${row[1]} ${head[column]}: ${cell}` : cell)
  ).join("\n");
}
