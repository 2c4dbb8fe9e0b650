/** Judging any result for the index. */

import type { Call, ResultEvent } from "../../base/event.ts";
import { diagnose, diagnoseHidden } from "../../base/failures/diagnose.ts";
import { reportsFailure } from "../../base/failures/runner_output.ts";
import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { maskPrompt, maskSecrets } from "../../base/secrets.ts";
import { condenseCommand } from "../../base/shell/condense.ts";
import { oneLine, printable, shorten } from "../../base/text.ts";
import { hiddenErrorText, type IndexedCall, toIndexedCall } from "./indexed_call.ts";

const LONGEST_INPUT = 8000;

/** A call's input as it may be stored. */
export function safeInput({ kind, input }: Call): string {
  const text = printable(input);
  return maskSecrets(kind === "shell" ? condenseCommand(text) : text).slice(0, LONGEST_INPUT);
}

/** What the index keeps of a result, or undefined if it has no use for it. */
export function indexCall(result: ResultEvent): IndexedCall | undefined {
  const { kind, ending, output } = result;
  const hasReason = ending === "refused" && output !== "";
  if (kind === "other" && !hasReason) return undefined;
  const call = toIndexedCall(result, safeInput(result));

  if (hasReason) {
    call.reason = shorten(oneLine(maskPrompt(printable(output))), MAX_LESSON_LENGTH / 2);
  } else if (ending === "failed" && kind !== "edit") {
    call.failure = diagnose(call, output);
    if (!call.failure) [call.outcome, call.failedBy] = ["unclear", "exit"];
  } else if (ending === "ok") {
    const trouble = hiddenErrorText(result);
    if (trouble === undefined) return call;
    call.failure = diagnoseHidden(call.input, printable(trouble));
    call.outcome = call.failure ? "failed" : "unclear";
    if (!call.failure && reportsFailure(output)) call.failedBy = "output";
  }
  return call;
}
