/** Commands as a lesson shows them, without what was peculiar to one occasion. */

import { classify } from "../../base/failures/error_class.ts";
import { lastSegment, parentOf } from "../../base/paths.ts";
import { changesDirectory } from "../../base/shell/effects.ts";
import {
  argumentsOf,
  isFlag,
  keyWordsOf,
  operandsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../../base/shell/part.ts";
import { INTERPRETERS } from "../../base/shell/programs.ts";
import { oneLine, shorten } from "../../base/text.ts";
import { isRearranged } from "./arguments.ts";
import type { CommandChange } from "./change.ts";
import type { ParsedFailure } from "./counterpart.ts";

const LONGEST_FORM = 240;
const LONGEST_ARGUMENT = 60;

/** The call that fails, with any arguments that the error rejected. */
export function failingForm(attempt: ParsedFailure, rejected: readonly string[] = []): string {
  const { failure, failed } = attempt;
  if (failure.cause === "missing") return failure.key;
  const subcommand = keyWordsOf(failed).slice(1);
  // An empty argument means something only after its flag.
  const flag = rejected.includes("''") ? [failed.words[failed.words.indexOf("") - 1]] : [];
  const script = scriptOf(attempt, failed);
  return [...launchOf(failed), ...subcommand, ...script, ...flag, ...rejected].join(" ");
}

/** The commands that have to come before the working form. */
export function stepsInFront(
  { failed }: ParsedFailure,
  { ways, steps }: CommandChange,
  root: string,
): string[] {
  if (ways.includes("directory")) {
    return [`cd ${parentOf(operandsOf(failed).find((operand) => operand.includes("/")) ?? "")}`];
  }
  if (!ways.includes("step")) return [];
  const goesToRoot = (step: Part): boolean =>
    changesDirectory(step) && operandsOf(step)[0] === root;
  return steps.filter((step) => !goesToRoot(step)).map((step) => step.typed.join(" "));
}

/** The counterpart, cut down to what tells it from the call that fails. */
export function workingForm(attempt: ParsedFailure, change: CommandChange): string {
  const { part } = change;
  const variables = part.variables.filter((each) => !attempt.failed.variables.includes(each));
  const form = [...variables, ...launchOf(part), ...shownArguments(attempt, change)].join(" ");
  return form.replace(/^((?:ba|z|da)?sh -\w*c) (.*)/, "$1 '$2 …'");
}

/** A command as it reads from any checkout of the project. */
export function stripLocalPaths(command: string, root: string): string {
  const relative = root === "" ? command : command.replaceAll(`${root}/`, "");
  return shorten(oneLine(relative), LONGEST_FORM);
}

function launchOf(part: Part): string[] {
  return [...wrappersOf(part), pathOf(part)];
}

/** The script that an interpreter runs, unless the trouble would be the same with any script. */
function scriptOf({ failure }: ParsedFailure, part: Part): string[] {
  const [script = ""] = argumentsOf(part);
  if (!INTERPRETERS.has(programOf(part))) return [];
  if (lastSegment(script) === failure.key) return [script];
  const anyScript = failure.cause === "missing" ||
    failure.cause === "environment" && !/^(?:source|\.)$/.test(programOf(part));
  return !anyScript && /^[\w./-]+\.\w+$/.test(script) ? [script] : [];
}

function shownArguments(
  attempt: ParsedFailure,
  { part, ways, added, rejected }: CommandChange,
): string[] {
  const { failure, failed } = attempt;
  const args = argumentsOf(part);
  const typed = part.typed.slice(part.typed.length - args.length);
  const always = [...subcommandToShow(attempt, part), ...scriptOf(attempt, part)];
  const needsArguments = ways.includes("option") || ways.includes("operand") ||
    ways.includes("program") && added.length > 0;
  if (!needsArguments) return args.filter((word) => always.includes(word));

  const { placeholders } = classify(failure.line);
  const isNew = (index: number): boolean =>
    index < args.length && !failed.typed.includes(typed[index]!) &&
    !operandsOf(failed).some((old) => args[index]!.startsWith(`${old}/`));
  const shown = args.map((word, index): string | undefined => {
    if (always.includes(word) || rejected.includes(word)) return word;
    if (isNew(index)) {
      const isRequoted = failed.words.includes(word);
      if (!isRequoted && placeholders.has(word)) return placeholders.get(word);
      return /\s/.test(word) ? "…" : shorten(typed[index]!, LONGEST_ARGUMENT);
    }
    const hasNewValue = isFlag(word) && isNew(index + 1) && !args[index + 1]!.startsWith("-");
    return hasNewValue ? word : undefined;
  });
  // An old operand only holds a place, which at the end matters only if the order is the lesson.
  const end = isRearranged(failed, part) ? args.length : shown.findLastIndex(Boolean) + 1;
  return args.slice(0, end)
    .flatMap((word, index) => shown[index] ?? placeholderFor(word, args[index - 1]))
    .filter((word, index, all) => !word.startsWith("<") || word !== all[index - 1]);
}

/** A missing program is missing for every subcommand, so the one that was tried is left out. */
function subcommandToShow({ failure, failed }: ParsedFailure, part: Part): string[] {
  const subcommand = keyWordsOf(part).slice(1);
  if (failure.cause !== "missing") return subcommand;
  return subcommand.filter((word) => !argumentsOf(failed).includes(word));
}

function placeholderFor(word: string, previous = ""): string[] {
  if (isFlag(word)) return [];
  if (word.includes("://")) return ["<url>"];
  if (/[/.]/.test(word)) return ["<path>"];
  return /^\d+$/.test(word) && !isFlag(previous) ? ["<n>"] : [];
}
