/** What a later call did differently, and whether a change of that kind explains its success. */

import type { Cause } from "../../base/failures/causes.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { lastSegment, parentOf } from "../../base/paths.ts";
import { changesDirectory, destroys, runsInlineScript } from "../../base/shell/effects.ts";
import {
  keyOf,
  launches,
  operandsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../../base/shell/part.ts";
import {
  compareOptions,
  operandsMatter,
  type OptionChange,
  optionsMatter,
  significant,
} from "./arguments.ts";
import { isBypass } from "./bypass.ts";
import { type ParsedFailure, sharesOperand } from "./counterpart.ts";
import { findRespelling, type Respelling } from "./respelling.ts";
import { isSetup, isSuggested } from "./steps.ts";

/** The ways in which a call can be made differently. */
export type Way =
  /** Another program or subcommand. */
  | "program"
  /** The same program by way of a wrapper, a variable or its full path. */
  | "launch"
  /** A step in front. */
  | "step"
  | "option"
  | "operand"
  /** Inside one argument. */
  | "spelling"
  /** From the directory of the file that it works on. */
  | "directory";

/** The difference between a failed part and its counterpart. */
export interface CommandChange extends OptionChange {
  /** The differences that can have cured the failure. */
  ways: Way[];
  /** The counterpart. */
  part: Part;
  /** What ran in front of it that the failed call lacked. */
  steps: Part[];
  /** The error itself suggested it. */
  named: boolean;
  respelling?: Respelling;
}

/** For each cause, the changes that can cure it. With any other, the success is a coincidence. */
const CURES: Record<Cause, readonly Way[]> = {
  missing: ["program", "launch", "step"],
  usage: ["program", "launch", "step", "option", "operand", "spelling"],
  environment: ["program", "launch", "step", "option", "directory"],
  test: ["program", "launch", "step", "directory"],
  code: ["program", "launch", "step", "option", "directory"],
  state: [],
  unreachable: ["launch", "step"],
  path: ["program", "step"],
  other: ["program", "launch", "step", "option", "spelling", "directory"],
  silent: ["program"],
};

/** How `parts[index]` differs from the failed part. */
export function changeBetween(
  attempt: ParsedFailure,
  parts: readonly Part[],
  index: number,
): CommandChange {
  const { failure, failed } = attempt;
  const part = parts[index]!;
  const options = compareOptions(attempt, part);
  const steps = newSteps(attempt, parts.slice(0, index));
  const sameKey = keyOf(part) === keyOf(failed);
  const named = options.added.some((option) => mentions(failure.excerpt, option)) ||
    steps.some((step) => isSuggested(step, failure.excerpt)) ||
    !sameKey && isSuggested(part, failure.excerpt);
  if (isBypass(failed, part, named)) return { ...options, ways: [], part, steps, named };

  const sameJob = isSameJob(attempt, part, named);
  // A program that could not start would not have started for any other job either.
  const comparable = sameJob || failure.cause === "missing" || failure.cause === "environment";
  const hasStep = steps.some(isSetup) && !startsAfresh(attempt, parts.slice(0, index));
  const respelling = sameKey ? findRespelling(attempt, part) : undefined;
  const found: Record<Way, boolean> = {
    program: sameKey
      ? hasPath(failed) && !hasPath(part)
      : hasStep || !isInFailedCall(attempt, part),
    launch: comparable && launchedAnew(attempt, part),
    step: comparable && hasStep,
    option: sameKey && sameJob && optionsMatter(attempt, part, options),
    operand: sameKey && operandsMatter(attempt, part),
    spelling: respelling !== undefined,
    directory: movedToOperand(attempt, part, steps),
  };
  const ways = CURES[failure.cause].filter((way) => found[way]);
  return { ...options, ways, part, steps, named, respelling };
}

function isSameJob({ failure, failed }: ParsedFailure, part: Part, named: boolean): boolean {
  // Such a script is rewritten for each call, and a here-document is not even among the words.
  if (runsInlineScript(failed) && failure.cause !== "usage") return false;
  const [before, after] = [operandsOf(failed), operandsOf(part)];
  // Naming some of the tests leaves out the one that failed.
  if (failure.cause === "test" && after.length > before.length) return false;
  return before.every((operand) => after.includes(operand)) ||
    sharesOperand(failed, part) && (named || failure.cause === "usage");
}

function isInFailedCall({ parts }: ParsedFailure, part: Part): boolean {
  return parts.some((other) => keyOf(other) === keyOf(part));
}

/** After a stale cache or build is thrown away, the steps that follow only put it back. */
function startsAfresh(attempt: ParsedFailure, inFront: readonly Part[]): boolean {
  return attempt.failure.cause !== "usage" &&
    inFront.some((part) => destroys(part) && !isInFailedCall(attempt, part));
}

function hasPath(part: Part): boolean {
  return pathOf(part).includes("/");
}

function launchedAnew({ failure, failed }: ParsedFailure, part: Part): boolean {
  return significant(part.variables, failed.variables).length > 0 ||
    wrappersOf(part).join() !== wrappersOf(failed).join() ||
    hasPath(part) && !hasPath(failed) ||
    failure.cause === "missing" && !launches(part, failure.key);
}

/** The parts in front that are new. A step that was only revised cures nothing but the environment. */
function newSteps({ failure, parts }: ParsedFailure, inFront: readonly Part[]): Part[] {
  const identity = (part: Part): string =>
    failure.cause === "environment" || changesDirectory(part) || pathOf(part) === "export"
      ? part.words.join(" ")
      : keyOf(part);
  const known = new Set(parts.map(identity));
  return inFront.filter((part) =>
    !known.has(identity(part)) &&
    (isSetup(part) || changesDirectory(part) || programOf(part) === "mkdir")
  );
}

/** `tool dir/file` became `cd dir && tool file`, though the file had been found the first time. */
function movedToOperand({ failure, failed }: ParsedFailure, part: Part, steps: Part[]): boolean {
  const target = steps.filter(changesDirectory).flatMap(operandsOf).at(-1);
  if (target === undefined) return false;
  const folder = lastSegment(target.replace(/\/$/, ""));
  return operandsOf(failed).some((path) =>
    path.includes("/") && lastSegment(parentOf(path)) === folder &&
    operandsOf(part).includes(lastSegment(path)) && !failure.line.includes(path)
  );
}
