/** The class of an error: its decisive line without whatever differs from one time to the next. */

import { shorten } from "../text.ts";
import { NOT_FOUND } from "./causes.ts";

const LONGEST_CLASS = 160;

const SHELL_PREFIX = /^(?:\(eval\)|(?:\S*\/)?(?:ba|z|da)?sh)(?::(?: line)? ?\d+| ?: eval)*: /;

// In order: each pattern sees what the earlier ones left.
const VARIABLES: readonly (readonly [string, RegExp])[] = [
  ["<url>", /\b[a-z+]{2,12}:\/\/[^\s'"`)>]+|\bgit@[^\s'"`]+/g],
  [
    "<branch>",
    /(?<=[Bb]ranch |refspec |remote ref )(?:(?<=named )|(?=[^\s'"]+ (?:has|is|does|was|not)\b)|(?=[\w.]*[\d/_-]))(?!-)[\w./-]*\w|(?<=[Bb]ranch (?:named )?['"`])[^'"`\s]+|[\w./-]+ -> [\w./-]+/g,
  ],
  ["<path>", /(?<![\w.~@/\\*+-])(?:[A-Za-z]:)?[\w.~@*+-]*[/\\][\w.~@/\\*+[\]-]*[\w*/]/g],
  ["<path>", /(?<![\w.*-])(?!-)[\w*-]+(?:\.[\w-]+)*\.[a-z][a-z0-9]{0,4}\b(?![\w(])/g],
  ["<id>", /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi],
  ["<n>", /(?<![\w-])v?\d+(?:[.,:-]\d+)*(?:ms|[smh%]|[kKMG]i?B)?(?![\w-])/g],
  ["<id>", /(?<![\w-])(?![A-Z]{1,4}\d{3,5}\b)(?=[\w-]*\d[\w-]*\d|[\w-]*[_-]\d)\w[\w-]{3,}/g],
];

/** An error's class, and the values that were taken out of it, each with its placeholder. */
export interface Masked {
  errorClass: string;
  placeholders: Map<string, string>;
}

/** The program that a line reports as not found. */
export function missingProgram(text: string): string | undefined {
  return NOT_FOUND.exec(text)?.slice(1).find((name) => name !== undefined);
}

/** Masks paths, numbers, ids and branch names, and any of the call's `operands` that it quotes. */
export function classify(line: string, operands: readonly string[] = []): Masked {
  const placeholders = new Map<string, string>();
  const missing = missingProgram(line);
  if (missing) return { errorClass: `${missing}: command not found`, placeholders };

  let text = line.slice(0, 3 * LONGEST_CLASS).replace(SHELL_PREFIX, "").replace(/\s+/g, " ");
  for (const [placeholder, pattern] of VARIABLES) {
    text = text.replace(pattern, (value) => {
      placeholders.set(value, placeholder);
      return placeholder;
    });
  }
  text = text.replace(/(?<=['"`‘]|: )[^\s'"`’:]+(?=['"`’:]|$)/g, (value) => {
    if (!operands.includes(value)) return value;
    placeholders.set(value, "<path>");
    return "<path>";
  });
  return { errorClass: shorten(text, LONGEST_CLASS), placeholders };
}
