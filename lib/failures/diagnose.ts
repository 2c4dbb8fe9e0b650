/** From the result of a call to its signature. */

import type { Call } from "../event.ts";
import { maskSecrets } from "../secrets.ts";
import { isQuestion } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import { keyOf, operandsOf, optionsOf, type Part, programOf } from "../shell/part.ts";
import { bothEnds, printable } from "../text.ts";
import { BAD_OPTION, type Cause, readCause } from "./causes.ts";
import { classify, missingProgram } from "./error_class.ts";
import { failedPart, launches, mentions } from "./failed_part.ts";
import { type Failure, signatureId } from "./failure.ts";

// Programs say what went wrong at the start of their output or at its end.
const READ_AT_EACH_END = 1500;
const EXCERPT_AT_EACH_END = 400;

/** The failure in a call that printed `output`, or undefined if it merely answered "no". */
export function diagnose(
  call: Pick<Call, "kind" | "tool" | "input">,
  output: string,
): Failure | undefined {
  const text = readable(output);
  const { cause, offset, line: decisive } = readCause(text);
  const line = maskSecrets(decisive);
  const excerpt = maskSecrets(excerptOf(text, offset));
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
  const ends = printable(bothEnds(output, READ_AT_EACH_END));
  // Other secrets lie within one line, and are masked in the few lines that are kept.
  const text = ends.includes("-----") ? maskSecrets(ends) : ends;
  // Scripts that build JSON by hand often escape their line breaks twice.
  return text.includes("\\n\\n") ? text.replaceAll("\\n", "\n") : text;
}

function excerptOf(text: string, offset: number): string {
  const lineBefore = text.lastIndexOf("\n", offset - 2) + 1;
  return bothEnds(
    text.slice(offset - lineBefore < EXCERPT_AT_EACH_END / 2 ? lineBefore : offset),
    EXCERPT_AT_EACH_END,
  );
}
