/** What a later call did differently, and whether a change of that kind explains its success. */

import type { Cause } from "../failures/causes.ts";
import { launches, mentions } from "../failures/failed_part.ts";
import { lastSegment, parentOf } from "../paths.ts";
import { changesDirectory, editsFile, onlyInspects } from "../shell/effects.ts";
import {
  keyOf,
  operandsOf,
  optionsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../shell/part.ts";
import { HOUSEKEEPERS } from "../shell/programs.ts";
import { type Attempt, sharesOperand } from "./counterpart.ts";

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
  /** From the directory of the file that it works on. */
  | "directory";

/** The difference between a failed part and its counterpart. */
export interface Change {
  ways: Way[];
  /** The counterpart. */
  part: Part;
  /** What ran in front of it that the failed call lacked. */
  steps: Part[];
  added: string[];
  removed: string[];
  /** The error itself suggested it. */
  named: boolean;
}

/** For each cause, the changes that can cure it. With any other, the success is a coincidence. */
const CURES: Record<Cause, readonly Way[]> = {
  missing: ["program", "launch", "step"],
  usage: ["program", "launch", "step", "option", "operand"],
  environment: ["program", "launch", "step", "option", "directory"],
  test: ["program", "launch", "step", "directory"],
  code: ["program", "launch", "step", "option", "directory"],
  state: [],
  unreachable: ["launch", "step"],
  path: ["program", "step"],
  other: ["program", "launch", "step", "option", "directory"],
  silent: ["program"],
};

/** Options that skip the work, or the check that failed. */
const EVADES =
  /^(?:--(?:no-verify|dry-run|list|collect-only|skip.*|ignore.*|exclude.*|deselect|filter|grep|no-fail.*|passWithNoTests|exit-zero|max-warnings|allow-empty|keep-going|force-with-lease|admin)|(?:SKIP\w*|HUSKY|LEFTHOOK)=.*)(?:=.*)?$/;
/** Options that override a refusal. They are advice only if the error gave it. */
const FORCES = /^(?:--force|-f|-D|--hard)$/;
/** Options and variables that change what is printed, or where the program looks. */
const INCIDENTAL =
  /^(?:-v+|-q|-s|-C|-j\d*|--(?:verbose|quiet|silent|debug|trace|tb|no-pager|(?:no-)?color|log-?level|reporter|prefix|cwd|dir|directory|manifest-path|git-dir)|DEBUG|VERBOSE|V|NO_COLOR|FORCE_COLOR|RUST_BACKTRACE|RUST_LOG)(?:=.*)?$/;
/** Steps that change the state of the moment, and would not be wanted the next time. */
const PASSING_STEP = /^git (?:stash|checkout|switch|restore|reset|add|commit|clean|rm|mv)\b/;

/** Whether a part prepares for another in a way that could be wanted every time. */
export function isSetup(part: Part): boolean {
  if (programOf(part) === "chmod") return true;
  return !part.serves && !onlyInspects(part) && !editsFile(part) &&
    !HOUSEKEEPERS.has(programOf(part)) && !PASSING_STEP.test(keyOf(part)) && pathOf(part) !== "set";
}

/** Whether an error tells its reader to run this part. */
export function isSuggested(part: Part, excerpt: string): boolean {
  const command = part.words.slice(0, 2).join(" ");
  for (let at = excerpt.indexOf(command); at >= 0; at = excerpt.indexOf(command, at + 1)) {
    const lead = excerpt.slice(Math.max(at - 12, 0), at);
    const advice = /(?:['"`‘]|(?:\n|hint:)[ \t]{2,}|\n\t|\b(?:run|running|try|use|execute):? )$/i;
    if (advice.test(lead) && mentions(excerpt.slice(at), command)) return true;
  }
  return false;
}

function missingFrom(others: readonly string[], words: readonly string[]): string[] {
  return words.filter((word) => !others.includes(word) && !INCIDENTAL.test(word));
}

/** How `parts[index]` differs from the failed part, counting only what could cure its failure. */
export function changeBetween(attempt: Attempt, parts: readonly Part[], index: number): Change {
  const { failure, failed } = attempt;
  const part = parts[index]!;
  const added = missingFrom(optionsOf(failed), optionsOf(part));
  const removed = missingFrom(optionsOf(part), optionsOf(failed));
  const variables = missingFrom(failed.variables, part.variables);
  const steps = newSteps(attempt, parts.slice(0, index));
  const newKey = keyOf(part) !== keyOf(failed);
  const named = added.some((option) => mentions(failure.excerpt, option)) ||
    steps.some((step) => isSuggested(step, failure.excerpt)) ||
    newKey && isSuggested(part, failure.excerpt);

  const evades = [...added, ...variables].some((option) => EVADES.test(option)) ||
    !named && !newKey && added.some((option) => FORCES.test(option));
  const kept = operandsOf(failed).every((operand) => operandsOf(part).includes(operand));
  const sameJob = kept || sharesOperand(failed, part) && (named || failure.cause === "usage");
  const aboutLaunch = failure.cause === "missing" || failure.cause === "environment";
  const restOfJob = newKey && attempt.parts.some((other) => keyOf(other) === keyOf(part));
  const hasStep = steps.some(isSetup);

  const found: Record<Way, boolean> = {
    program: newKey && (!restOfJob || hasStep) || hasPath(failed) && !hasPath(part),
    launch: (sameJob || aboutLaunch) && (variables.length > 0 || launchedAnew(attempt, part)),
    step: (sameJob || aboutLaunch) && hasStep,
    option: !newKey && sameJob && optionsMatter(attempt, added, removed),
    operand: !newKey && operandsMatter(attempt, part),
    directory: movedToOperand(attempt, part, steps),
  };
  const ways = evades ? [] : CURES[failure.cause].filter((way) => found[way]);
  return { ways, part, steps, added, removed, named };
}

function hasPath(part: Part): boolean {
  return pathOf(part).includes("/");
}

function launchedAnew({ failure, failed }: Attempt, part: Part): boolean {
  return wrappersOf(part).join() !== wrappersOf(failed).join() ||
    hasPath(part) && !hasPath(failed) ||
    failure.cause === "missing" && !launches(part, failure.key);
}

/** The parts in front that are new. A step that was only revised cures nothing but the environment. */
function newSteps({ failure, parts }: Attempt, inFront: readonly Part[]): Part[] {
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

function optionsMatter({ failure }: Attempt, added: string[], removed: string[]): boolean {
  // Dropping an option from a compiler or a linter drops the check along with it.
  if (failure.cause === "code") return added.length > 0 && removed.length === 0;
  return added.length > 0 || removed.some((option) => isRejected(option, failure.excerpt));
}

/** Whether an error names an option. BSD tools name only its letter, or a second dash. */
export function isRejected(option: string, excerpt: string): boolean {
  const letter = /option -- '?([\w-])/.exec(excerpt)?.[1];
  if (letter) {
    return letter === "-"
      ? option.startsWith("--")
      : /^-\w/.test(option) && option.includes(letter);
  }
  return mentions(excerpt, option.split("=")[0]!);
}

function operandsMatter({ failure, failed }: Attempt, part: Part): boolean {
  const [before, after] = [operandsOf(failed), operandsOf(part)];
  const dropped = before.filter((operand) => !after.includes(operand));
  if (dropped.length === 0) {
    const requoted = failed.words.join() === part.words.join() &&
      failed.typed.join() !== part.typed.join();
    return requoted || after.length > before.length;
  }
  // One wrong item of a list, such as a field name. A wrong path is a slip.
  const pieces = after.flatMap((operand) => operand.split(","));
  return (sharesOperand(failed, part) || dropped.some((operand) => operand.includes(","))) &&
    dropped.flatMap((operand) => operand.split(",")).some((piece) =>
      /^[\w-]+$/.test(piece) && !pieces.includes(piece) && mentions(failure.line, piece)
    );
}

/** `tool dir/file` became `cd dir && tool file`, though the file had been found the first time. */
function movedToOperand({ failure, failed }: Attempt, part: Part, steps: Part[]): boolean {
  const [target] = steps.filter(changesDirectory).flatMap(operandsOf).slice(-1);
  return target !== undefined &&
    operandsOf(failed).some((operand) =>
      operand.includes("/") &&
      lastSegment(parentOf(operand)) === lastSegment(target.replace(/\/$/, "")) &&
      operandsOf(part).includes(lastSegment(operand)) && !failure.line.includes(operand)
    );
}
