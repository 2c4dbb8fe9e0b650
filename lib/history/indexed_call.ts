/** A call as the index keeps it: compact, judged, and with no secret in it. */

import type { Call, Ending, ResultEvent } from "../event.ts";
import { bothEnds, diagnose, diagnoseHidden, type Failure } from "../failures/diagnose.ts";
import { MAX_COMMAND_LENGTH, MAX_LESSON_LENGTH } from "../limits.ts";
import { maskSecrets } from "../secrets.ts";
import { condenseCommand } from "../shell/condense.ts";
import { oneLine, printable, shorten } from "../text.ts";

/** `unclear` is a call that did not fail and proves nothing: no match, or errors behind a pipe. */
export type Outcome = Ending | "unclear";

export interface IndexedCall extends Call {
  outcome: Outcome;
  failure?: Failure;
  /** What a person typed when they refused it. */
  reason?: string;
}

const GLANCE = 400;
const SOUNDS_BAD =
  /(?<!\b(?:0|no) )(?:\b(?:[Ee]rror|ERROR|ERR|[Ff]atal|[Ff]ailed|FAIL(?:ED)?|failures?|failing)\b|not found|[Uu]sage:|denied|No such|[Uu]nknown|[Uu]nrecogni|nvalid|llegal|[Uu]nexpected|not defined)/;

/** A call's input as it may be stored. */
export function safeInput({ kind, input }: Call): string {
  const masked = maskSecrets(printable(input));
  return kind === "shell" ? condenseCommand(masked) : masked.slice(0, 4096);
}

/** Whether a call is past the limit on commands. */
export function isTooLong(call: Call): boolean {
  return call.input.length > MAX_COMMAND_LENGTH;
}

/** What the index keeps of a result, or undefined if it has no use for it. */
export function indexCall(result: ResultEvent): IndexedCall | undefined {
  const { id, session, agent, cwd, at, kind, tool, ending, output } = result;
  const explained = ending === "refused" && output !== "";
  if (kind === "other" && !explained) return undefined;
  const input = safeInput(result);
  const call: IndexedCall = { id, session, agent, cwd, at, kind, tool, input, outcome: ending };

  if (explained) {
    call.reason = shorten(oneLine(maskSecrets(output)), MAX_LESSON_LENGTH / 2);
  } else if (ending === "failed" && kind !== "edit") {
    call.failure = diagnose(call, output);
    if (!call.failure) call.outcome = "unclear";
  } else if (ending === "ok" && kind === "shell" && /[|;\n]/.test(input)) {
    const glance = bothEnds(output, GLANCE);
    if (!SOUNDS_BAD.test(glance)) return call;
    call.failure = input.includes("|") ? diagnoseHidden(input, printable(glance)) : undefined;
    call.outcome = call.failure ? "failed" : "unclear";
  }
  return call;
}
