/** The sentence of a lesson that says what fails. */

import type { Failure } from "../../base/failures/failure.ts";

const LONGEST_QUOTE = 110;

/** What programs put in front of a message: a level, a place, or a code of their own. */
const PREAMBLE =
  /^(?:\W*(?:fatal|error|npm (?:ERR!|error))\W*? |E |\*+ |ERR_\w+ |MCP error \S+ |in [`'][^']+': |(?:<path>|<n>|Makefile|\(\S+\)): ?)+/i;

/** Where a service that answers in JSON puts its words. The class may end before they do. */
const JSON_MESSAGE = /^[[{].*?"(?:message|detail|error)": ?"((?:[^"\\]|\\.)+)/;

export function symptom(subject: string, failure: Failure): string {
  const error = failure.cause === "missing" ? "command not found" : gistOf(failure);
  return error ? `\`${subject}\` fails with "${error}".` : `\`${subject}\` fails.`;
}

/** The first sentence of an error's message. */
function gistOf({ key, errorClass }: Failure): string {
  const signed = `${key.split(" ")[0]}: `;
  const unsigned = errorClass.startsWith(signed) ? errorClass.slice(signed.length) : errorClass;
  const message = unsigned.replace(PREAMBLE, "");
  const words = JSON_MESSAGE.exec(message)?.[1]?.replaceAll('\\"', '"') ?? message;
  const [sentence = ""] = words.split(/(?<=.{15})\. (?=[A-Z(])/);
  const gist = sentence.replace(/[.:]*(?: Stop\.)?$/, "").replace(/["`]/g, "'");
  if (gist.length <= LONGEST_QUOTE) return gist;
  return `${gist.slice(0, LONGEST_QUOTE).replace(/[ ,:;-]+[^ ,:;]*$/, "")}…`;
}
