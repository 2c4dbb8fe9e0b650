/** Finding, in a later call, the part that does the job of the part that failed. */

import type { Failure } from "../failures/failure.ts";
import { launches, mentions } from "../failures/failed_part.ts";
import { lastSegment } from "../paths.ts";
import { asksForHelp, onlyInspects } from "../shell/effects.ts";
import {
  argumentsOf,
  keyOf,
  keyWordsOf,
  operandsOf,
  type Part,
  pathOf,
  programOf,
} from "../shell/part.ts";
import { HOUSEKEEPERS, inOneFamily, INTERPRETERS } from "../shell/programs.ts";

/** A failed call, parsed. */
export interface Attempt {
  failure: Failure;
  parts: readonly Part[];
  /** The one among `parts` that failed. */
  failed: Part;
}

/** The place in `parts` of the one that does the failed part's job, or -1. */
export function findCounterpart(attempt: Attempt, parts: readonly Part[]): number {
  const { failed } = attempt;
  const key = keyOf(failed);
  const eligible = (part: Part): boolean =>
    (!part.serves || failed.serves) && (!asksForHelp(part) || asksForHelp(failed));
  const sameKey = (part: Part): boolean => eligible(part) && keyOf(part) === key;
  return [
    (part: Part) => sameKey(part) && sharesOperand(failed, part),
    sameKey,
    (part: Part) => eligible(part) && standsIn(attempt, part),
  ].reduce((found, fits) => found >= 0 ? found : parts.findIndex(fits), -1);
}

export function sharesOperand(first: Part, second: Part): boolean {
  const operands = operandsOf(second);
  return operandsOf(first).some((a) => operands.some((b) => a === b || b.startsWith(`${a}/`)));
}

/** Whether a part with another key does the same job. */
function standsIn({ failure, failed, parts }: Attempt, part: Part): boolean {
  const [before, after] = [programOf(failed), programOf(part)];
  if (before === after) {
    if (failure.cause !== "usage") return false;
    // A subcommand that does not exist gives way to a similar one, or to the rest of the same job.
    const [wanted = "", used = ""] = [failed, part].map((each) => keyWordsOf(each).slice(1).at(-1));
    return resembles(wanted, used) || parts.some((other) => keyOf(other) === keyOf(part));
  }
  if (HOUSEKEEPERS.has(after) && !HOUSEKEEPERS.has(before)) return false;
  if (onlyInspects(part) !== onlyInspects(failed) && !inOneFamily(before, after)) return false;
  if (interprets(part, failed) || interprets(failed, part)) return true;

  const related = inOneFamily(before, after) || resembles(before, after) ||
    failed.starts.length > 1 && failure.cause === "missing" && !launches(part, failure.key);
  const job = jobOf(failed);
  if (job !== "" && job === jobOf(part)) return related || !onlyInspects(part);
  if (failure.cause === "missing") {
    return sharesOperand(failed, part) && (related || onlyInspects(part)) ||
      related && keyWordsOf(failed)[1] === keyWordsOf(part)[1] && !inReadersFamily(part);
  }
  if (related && job === "" && jobOf(part) === "") return true;
  // A script that does not exist, replaced by the tool that it would have run.
  const script = keyWordsOf(failed).slice(1).at(-1) ?? "";
  return failure.cause === "usage" && mentions(failure.line, script) && resembles(script, after);
}

/** `ls` after `tree` is an everyday call, and only the same operand makes it a replacement. */
function inReadersFamily(part: Part): boolean {
  return onlyInspects(part) && !asksForHelp(part);
}

/** A part's arguments, without the words by which package managers and their like differ. */
function jobOf(part: Part): string {
  const words = argumentsOf(part).filter((word) => !/^(?:run|task|compose|pip|--)$/.test(word));
  return words.map((word) => /^(?:i|add|ci)$/.test(word) ? "install" : word).join(" ");
}

/** Whether `interpreter` is given the file that `script` runs directly. */
function interprets(interpreter: Part, script: Part): boolean {
  return INTERPRETERS.has(programOf(interpreter)) && pathOf(script).includes("/") &&
    lastSegment(operandsOf(interpreter)[0] ?? "") === programOf(script);
}

function resembles(first: string, second: string): boolean {
  const [a = "", b = ""] = [first, second].map((name) => name.replace(/[:_-]/g, ""));
  return Math.min(a.length, b.length) >= 3 && (a.includes(b) || b.includes(a));
}
