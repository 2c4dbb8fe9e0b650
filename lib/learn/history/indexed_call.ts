/** A call as the index keeps it: compact, judged, and with no secret in it. */

import type { Call, Ending, ResultEvent } from "../../base/event.ts";
import type { Failure } from "../../base/failures/failure.ts";
import { LONG_COMMAND_LENGTH, MAX_COMMAND_LENGTH } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { bothEnds, printable } from "../../base/text.ts";

/** `unclear` is a call that did not fail and proves nothing: no match, or errors behind a pipe. */
export type CallOutcome = Ending | "unclear";

export interface IndexedCall extends Call {
  outcome: CallOutcome;
  failure?: Failure;
  /** For an `unclear` call, what shows that it failed after all. */
  failedBy?: "exit" | "output";
  /** What a person typed when they refused it. */
  reason?: string;
}

const SEARCHED_ENDS = 400;
const ERROR_WORDS =
  /(?:[Ee]rror\b|ERR|[Ff]atal|[Ff]ail(?:ed|ure|ing)|FAIL|not found|[Uu]sage:|denied|No such|nknown|nrecogni|nvalid|llegal|nexpected|not defined|no matches found|is not a \w+ command|No rule to|Missing script)/g;

/** Whether a call is past the limit on commands. */
export function isTooLong(call: Call): boolean {
  return call.input.length > MAX_COMMAND_LENGTH;
}

/** The ends of a success's output, if they speak of trouble that its command may have hidden. */
export function hiddenErrorText({ kind, input, output }: ResultEvent): string | undefined {
  if (kind !== "shell" || !/[|;\n]/.test(input)) return undefined;
  const ends = bothEnds(output, SEARCHED_ENDS);
  const isNegated = (at: number): boolean =>
    /\b(?:0|no) $/i.test(ends.slice(Math.max(at - 4, 0), at));
  return ends.matchAll(ERROR_WORDS).some(({ index }) => !isNegated(index)) ? ends : undefined;
}

/** A result with its ending taken at face value. */
export function toIndexedCall(result: ResultEvent, input: string): IndexedCall {
  const { id, session, agent, cwd, at, kind, tool, ending: outcome } = result;
  return { id, session, agent, cwd, at, kind, tool, input, outcome };
}

/** The row of a short call that plainly went well, as most do. It takes no parsing. */
export function indexPlainCall(result: ResultEvent): IndexedCall | undefined {
  const { ending, kind, input } = result;
  const plain = ending === "ok" && kind !== "other" && input.length <= LONG_COMMAND_LENGTH &&
    hiddenErrorText(result) === undefined;
  return plain ? toIndexedCall(result, maskSecrets(printable(input))) : undefined;
}
