/** From the result of a call to its signature. */

import type { Call } from "../event.ts";
import { maskSecrets } from "../secrets.ts";
import { isQuestion } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import { keyOf, operandsOf, optionsOf, type Part, programOf } from "../shell/part.ts";
import { shortId } from "../short_id.ts";
import { printable } from "../text.ts";
import { BAD_OPTION, type Cause, readCause } from "./causes.ts";
import { classify, missingProgram } from "./error_class.ts";
import { failedPart, launches, mentions } from "./failed_part.ts";

/** What makes two failures the same. */
export interface Signature {
  /** The program and subcommand that failed, or the name of the skill or tool. */
  key: string;
  errorClass: string;
}

/** A failure, reduced to what mining and matching need. It holds no secret. */
export interface Failure extends Signature {
  /** The id of the signature. */
  signature: string;
  cause: Cause;
  /** Which part of a shell command failed. */
  part: number;
  line: string;
  /** The decisive line with what follows it and the end of the error, where advice usually is. */
  excerpt: string;
}

// Programs say what went wrong at the start of their output or at its end.
const READ_AT_EACH_END = 1500;
const EXCERPT = { before: 120, after: 480, end: 400 };

export function signatureId({ key, errorClass }: Signature): string {
  return shortId(key, errorClass);
}

/** The whole lines at both ends of a long text. */
export function bothEnds(text: string, length: number): string {
  if (text.length <= 2 * length) return text;
  // Cutting at white space never leaves half a secret, which would no longer be recognised.
  const head = text.slice(
    0,
    Math.max(text.lastIndexOf("\n", length), text.lastIndexOf(" ", length), 0),
  );
  const tail = text.slice(-length);
  return `${head}\n${tail.includes("\n") ? tail.slice(tail.indexOf("\n") + 1) : ""}`;
}

/** The failure in a call that printed `output`, or undefined if it merely answered "no". */
export function diagnose(
  call: Pick<Call, "kind" | "tool" | "input">,
  output: string,
): Failure | undefined {
  const text = readable(output);
  const { cause, line, offset } = readCause(text);
  const excerpt = excerptOf(text, offset);
  const describe = (key: string, cause: Cause, part: number, operands?: string[]): Failure => {
    const signature = { key, errorClass: classify(line, operands).errorClass };
    return {
      ...signature,
      signature: signatureId(signature),
      cause,
      part,
      line: line.slice(0, 500),
      excerpt,
    };
  };
  if (call.kind !== "shell") return describe(call.tool, cause, 0);

  const parts = parseCommand(call.input);
  const missing = missingProgram(line);
  const launcher = missing === undefined ? -1 : parts.findIndex((part) => launches(part, missing));
  // Whatever was asked of a program that is not there makes no difference.
  if (missing !== undefined && launcher >= 0) return describe(missing, "missing", launcher);

  const last = parts.at(-1);
  const unexplained = cause === "silent" || cause === "other" && !/^[\w./-]+: /.test(line);
  if (!last || unexplained && isQuestion(last)) return undefined;
  const index = failedPart(parts, line, excerpt);
  const part = parts[index]!;
  return describe(keyOf(part), cause, index, cause === "usage" ? [] : operandsOf(part));
}

/** The failure in a call that ended well only because a pipe hid an error of invocation. */
export function diagnoseHidden(command: string, output: string): Failure | undefined {
  const line = output.split("\n").find((line) => missingProgram(line) ?? BAD_OPTION.test(line));
  if (line === undefined) return undefined;
  // The line might as well be in a file that the call was reading, so it must fit the call.
  const missing = missingProgram(line);
  const fits = (part: Part): boolean =>
    missing === undefined ? rejectsOption(part, line) : launches(part, missing);
  if (!parseCommand(command).some((part) => part.hiddenBy === "pipe" && fits(part))) {
    return undefined;
  }
  return diagnose({ kind: "shell", tool: "", input: command }, output.slice(output.indexOf(line)));
}

function rejectsOption(part: Part, line: string): boolean {
  const speaker = /^(?:\S*\/)?([\w.-]+):/.exec(line)?.[1];
  if (
    speaker !== undefined && speaker !== programOf(part) &&
    !/^(?:error|fatal|unknown)/i.test(speaker)
  ) {
    return false;
  }
  const letter = /option -- '?(\w)/.exec(line)?.[1];
  return optionsOf(part).some((option) =>
    letter
      ? /^-\w/.test(option) && option.includes(letter)
      : option.startsWith("-") && mentions(line, option.split("=")[0]!)
  );
}

function readable(output: string): string {
  const text = maskSecrets(printable(bothEnds(output, READ_AT_EACH_END)));
  // Scripts that build JSON by hand often escape their line breaks twice.
  return text.includes("\\n\\n") ? text.replaceAll("\\n", "\n") : text;
}

function excerptOf(text: string, offset: number): string {
  const start = Math.max(offset - EXCERPT.before, 0);
  const end = offset + EXCERPT.after;
  if (text.length - end <= EXCERPT.end) return text.slice(start);
  return `${text.slice(start, end)}\n${text.slice(-EXCERPT.end)}`;
}
