/** From the result of a call to its signature. */

import type { Call } from "../event.ts";
import { maskSecrets } from "../secrets.ts";
import { isQuestion, onlyInspects } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import {
  keyOf,
  keyWordsOf,
  launches,
  operandsOf,
  optionsOf,
  type Part,
  programOf,
} from "../shell/part.ts";
import { bothEnds, printable } from "../text.ts";
import { BAD_SUBCOMMAND, unmatchedGlob } from "./bad_argument.ts";
import { BAD_OPTION, namesOption } from "./bad_option.ts";
import type { Cause } from "./causes.ts";
import { classify } from "./error_class.ts";
import { failedPart } from "./failed_part.ts";
import { type Failure, signatureId } from "./failure.ts";
import { missingProgram } from "./missing_program.ts";
import { readCause } from "./read_cause.ts";

// Programs say what went wrong at the start of their output or at its end.
const READ_AT_EACH_END = 1500;
const EXCERPT_AT_EACH_END = 400;
const LONGEST_LINE = 500;

/** The part of a call that an error came from. */
interface FailedCall {
  key: string;
  cause: Cause;
  part: number;
  /** The words of the call that the error's class must not depend on. */
  operands?: string[];
}

/** The failure in a call that printed `output`, or undefined if it merely answered "no". */
export function diagnose(
  call: Pick<Call, "kind" | "tool" | "input">,
  output: string,
): Failure | undefined {
  const text = cleanOutput(output);
  const reading = readCause(text);
  const line = maskSecrets(reading.line);
  const context = excerptOf(text, reading.offset);
  const failed = call.kind === "shell"
    ? findFailedCall(parseCommand(call.input), reading.cause, line, context)
    : { key: call.tool, cause: reading.cause, part: 0 };
  if (!failed) return undefined;

  const { key, cause, part, operands } = failed;
  const { errorClass } = classify(line, operands);
  const signature = signatureId({ key, errorClass });
  // Most failures are of tests, whose logs hold the project's data and no advice worth keeping.
  const excerpt = cause === "test" ? "" : maskSecrets(context);
  return { key, errorClass, signature, cause, part, line: line.slice(0, LONGEST_LINE), excerpt };
}

function findFailedCall(
  parts: readonly Part[],
  cause: Cause,
  line: string,
  context: string,
): FailedCall | undefined {
  const missing = missingProgram(line);
  if (missing !== undefined) {
    const part = parts.findIndex((each) => launches(each, missing));
    // Whatever was asked of a program that is not there makes no difference.
    if (part >= 0) return { key: missing, cause: "missing", part };
  }
  const last = parts.at(-1);
  const unexplained = cause === "silent" ||
    cause === "other" && programPrefixOf(line) === undefined;
  if (!last || unexplained && isQuestion(last)) return undefined;

  const part = failedPart(parts, line, context);
  const failed = parts[part]!;
  // An argument that the program rejects stays in the class of the error.
  return { key: keyOf(failed), cause, part, operands: cause === "usage" ? [] : operandsOf(failed) };
}

/** The failure in a call that ended well only because a pipe hid an error of invocation. */
export function diagnoseHidden(command: string, output: string): Failure | undefined {
  const signs = [/not found|env: |no matches found/, BAD_OPTION, BAD_SUBCOMMAND];
  if (!signs.some((sign) => sign.test(output))) return undefined;
  // A line might as well be from a file that the call was reading, so it must fit the call.
  const piped = parseCommand(command).filter((part) => part.hiddenBy === "pipe");
  const line = output.split("\n").find((line) => piped.some((part) => isRejectedIn(line, part)));
  if (line === undefined) return undefined;
  return diagnose({ kind: "shell", tool: "", input: command }, output.slice(output.indexOf(line)));
}

/** Whether a line rejects the part's program, its subcommand, one of its flags or a glob. */
function isRejectedIn(line: string, part: Part): boolean {
  const glob = unmatchedGlob(line);
  if (glob !== undefined) return part.typed.includes(glob);
  // What a search prints begins with a file's name and a line number.
  const isSearchResult = /^\S+:\d+:/.test(line);
  if (BAD_SUBCOMMAND.test(line) && !isSearchResult && !onlyInspects(part)) {
    const subcommand = keyWordsOf(part).slice(1).at(-1);
    if (subcommand && line.split(/['"`‘’]/).includes(subcommand)) return true;
  }
  const missing = missingProgram(line);
  if (missing !== undefined) return launches(part, missing);
  if (!BAD_OPTION.test(line) || isSearchResult) return false;
  const prefix = programPrefixOf(line) ?? programOf(part);
  const isOwn = prefix === programOf(part) || part.words.includes(prefix);
  if (!isOwn && !/error|^fatal|^unknown/i.test(prefix)) return false;
  return optionsOf(part).some((option) => option.startsWith("-") && namesOption(line, option));
}

/** The name with which a line begins, as in `grep: …`. */
function programPrefixOf(line: string): string | undefined {
  return /^(?:\S*\/)?([\w.-]+):(?: |$)/.exec(line)?.[1];
}

function cleanOutput(output: string): string {
  const ends = printable(bothEnds(output, READ_AT_EACH_END));
  // Other secrets lie within one line, and are masked in the few lines that are kept.
  const text = /-----(?:BEGIN|END) /.test(ends) ? maskSecrets(ends) : ends;
  // Scripts that build JSON by hand often escape their line breaks twice.
  return text.includes("\\n\\n") ? text.replaceAll("\\n", "\n") : text;
}

/** The text from the line before `offset`, or from `offset` itself if that line is long. */
function excerptOf(text: string, offset: number): string {
  const lineBefore = text.lastIndexOf("\n", offset - 2) + 1;
  const start = offset - lineBefore < EXCERPT_AT_EACH_END / 2 ? lineBefore : offset;
  return bothEnds(text.slice(start), EXCERPT_AT_EACH_END);
}
