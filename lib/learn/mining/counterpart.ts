/** Finding, in a later call, the part that does the job of the part that failed. */

import type { Failure } from "../../base/failures/failure.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { lastSegment } from "../../base/paths.ts";
import { asksForHelp, onlyInspects } from "../../base/shell/effects.ts";
import {
  argumentsOf,
  keyOf,
  keyWordsOf,
  operandsOf,
  type Part,
  pathOf,
  programOf,
} from "../../base/shell/part.ts";
import { HOUSEKEEPERS, inOneFamily, INTERPRETERS } from "../../base/shell/programs.ts";
import { setOf } from "../../base/shell/word_table.ts";

/** A failed call, parsed. */
export interface ParsedFailure {
  failure: Failure;
  parts: readonly Part[];
  /** The one among `parts` that failed. */
  failed: Part;
}

/** What projects call their everyday tasks, and the tools that those run. */
const TASKS = [
  "test tests check spec jest mocha",
  "typecheck type-check check-types types tsc mypy pyright",
  "lint eslint biome ruff clippy",
  "format fmt prettier",
].map(setOf);

/** The place in `parts` of the one that does the failed part's job, or -1. */
export function findCounterpart(attempt: ParsedFailure, parts: readonly Part[]): number {
  const { failed } = attempt;
  const key = keyOf(failed);
  const isEligible = (part: Part): boolean =>
    (!part.serves || failed.serves) && (!asksForHelp(part) || asksForHelp(failed));
  const bestFirst = [
    (part: Part) => keyOf(part) === key && sharesOperand(failed, part),
    (part: Part) => keyOf(part) === key,
    (part: Part) => standsIn(attempt, part),
  ];
  for (const fits of bestFirst) {
    const index = parts.findIndex((part) => fits(part) && isEligible(part));
    if (index >= 0) return index;
  }
  return -1;
}

/** Whether `second` works on something that `first` did, or on a path within it. */
export function sharesOperand(first: Part, second: Part): boolean {
  const operands = operandsOf(second);
  return operandsOf(first).some((a) => operands.some((b) => a === b || b.startsWith(`${a}/`)));
}

/** Whether a part with another key does the same job. */
function standsIn(attempt: ParsedFailure, part: Part): boolean {
  return programOf(part) === programOf(attempt.failed)
    ? isOtherSubcommand(attempt, part)
    : isOtherProgram(attempt, part);
}

function isOtherSubcommand({ failure, failed, parts }: ParsedFailure, part: Part): boolean {
  if (jobOf(failed) === jobOf(part)) return true;
  if (failure.cause !== "usage") return false;
  const wasLeftOut = taskOf(failed) === "" && sharesOperand(failed, part);
  const isRestOfJob = parts.some((other) => keyOf(other) === keyOf(part));
  return wasLeftOut || isRestOfJob || isSameTask(taskOf(failed), taskOf(part));
}

function isOtherProgram({ failure, failed }: ParsedFailure, part: Part): boolean {
  const [before, after] = [programOf(failed), programOf(part)];
  if (HOUSEKEEPERS.has(after) && !HOUSEKEEPERS.has(before)) return false;
  if (onlyInspects(part) !== onlyInspects(failed) && !inOneFamily(before, after)) return false;
  if (runsSameFile(part, failed) || runsSameFile(failed, part)) return true;
  // Asking one program after another for its version is a survey.
  if (asksForHelp(failed) && !resembles(before, after)) return false;

  const related = inOneFamily(before, after) || resembles(before, after);
  if (related && jobOf(failed) === jobOf(part)) return true;
  if (failure.cause === "missing") {
    if (sharesOperand(failed, part)) return related || onlyInspects(part);
    // `ls` after `tree` is an everyday call, and only the same operand makes it a replacement.
    const isEveryday = onlyInspects(part) && !asksForHelp(part);
    return related && !isEveryday && taskOf(failed) === taskOf(part);
  }
  // A script that does not exist, replaced by the tool that it would have run.
  const script = taskOf(failed);
  return failure.cause === "usage" && mentions(failure.line, script) && isSameTask(script, after);
}

/** The last word of a part's subcommand, or "". */
function taskOf(part: Part): string {
  return keyWordsOf(part).slice(1).at(-1) ?? "";
}

/** A part's arguments, without the words by which package managers and their like differ. */
function jobOf(part: Part): string {
  const words = argumentsOf(part).filter((word) => !/^(?:run|task|compose|pip|--)$/.test(word));
  return words.map((word) => /^(?:i|add|ci)$/.test(word) ? "install" : word).join(" ");
}

/** Whether `interpreter` is given the file that `other` runs directly, or as a module. */
function runsSameFile(interpreter: Part, other: Part): boolean {
  const [file] = operandsOf(interpreter);
  if (file === undefined || !INTERPRETERS.has(programOf(interpreter))) return false;
  const module = file.replace(/\.py$/, "").replaceAll("/", ".");
  return pathOf(other).includes("/")
    ? lastSegment(file) === programOf(other)
    : other.words.includes("-m") && module === programOf(other);
}

function isSameTask(first: string, second: string): boolean {
  return resembles(first, second) || TASKS.some((names) => names.has(first) && names.has(second));
}

function resembles(first: string, second: string): boolean {
  const [a = "", b = ""] = [first, second].map((name) => name.replace(/[:_-]/g, ""));
  return Math.min(a.length, b.length) >= 3 && (a.includes(b) || b.includes(a));
}
