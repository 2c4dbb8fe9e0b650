/** How a later call's arguments differ, and whether the error had to do with that. */

import { namesOption } from "../../base/failures/bad_option.ts";
import { mentions } from "../../base/failures/mentions.ts";
import { argumentsOf, operandsOf, optionsOf, type Part } from "../../base/shell/part.ts";
import { type ParsedFailure, sharesOperand } from "./counterpart.ts";
import { isSuggested } from "./steps.ts";

/** Options and variables that change only what is printed, or how fast. */
const COSMETIC =
  /^(?:-v+|-q|-s|-j\d*|--(?:verbose|quiet|silent|debug|trace|tb|no-pager|(?:no-)?color|log-?level|reporter)|DEBUG|VERBOSE|V|NO_COLOR|FORCE_COLOR|RUST_BACKTRACE|RUST_LOG)(?:=.*)?$/;
/** Options that do the work of `cd`. */
const RELOCATES = /^(?:-C|--(?:prefix|cwd|dir|directory|manifest-path|git-dir|workspace))(?:=.*)?$/;

/** The options that a part gained and lost. */
export interface OptionChange {
  added: string[];
  removed: string[];
  /** The arguments that the error objected to, and that are gone or have moved. */
  rejected: string[];
}

/** Those of `words` that are not among `others`, and could make a difference. */
export function significant(words: readonly string[], others: readonly string[]): string[] {
  return words.filter((word) =>
    !others.includes(word) && !COSMETIC.test(word) && !RELOCATES.test(word)
  );
}

export function compareOptions({ failure, failed }: ParsedFailure, part: Part): OptionChange {
  const [before, after] = [optionsOf(failed), optionsOf(part)];
  const added = significant(after, before);
  const removed = significant(before, after);
  if (failure.cause !== "usage") {
    const rejected = removed.filter((option) => namesOption(failure.excerpt, option));
    return { added, removed, rejected };
  }
  // A summary of usage names every option, so the decisive line is asked first.
  const suspects = isRearranged(failed, part) ? before : before.filter((o) => !after.includes(o));
  const [rejected = []] = [failure.line, failure.excerpt]
    .map((error) => suspects.filter((option) => namesOption(error, option)))
    .filter((named) => named.length > 0);
  const lostEmpty = failed.words.includes("") && !part.words.includes("");
  return { added, removed, rejected: lostEmpty ? [...rejected, "''"] : rejected };
}

/** Whether a change of options can be what cured the failure. */
export function optionsMatter(
  { failure }: ParsedFailure,
  part: Part,
  { added, removed, rejected }: OptionChange,
): boolean {
  const { cause, excerpt, line } = failure;
  if (cause === "usage" || cause === "environment") return added.length + rejected.length > 0;
  // Dropping an option from a compiler or a linter drops the check along with it.
  if (cause === "code") {
    return removed.length === 0 && added.some((option) => namesOption(excerpt, option));
  }
  // After an error of no known kind, a new flag more often asks a new question than cures anything.
  if (added.length === 0) return rejected.length > 0;
  return isSuggested(part, excerpt) || added.some((option) => speaksOf(excerpt, option)) ||
    removed.some((option) => speaksOf(line, option));
}

/** Whether an error names an option, be it as a plain word: "rebase" for `--rebase`. */
function speaksOf(error: string, option: string): boolean {
  const name = option.replace(/^-+|=.*/g, "").toLowerCase();
  return namesOption(error, option) || name.length > 3 && mentions(error.toLowerCase(), name);
}

/** Whether a change of operands, or of their order or quoting, can be what cured the failure. */
export function operandsMatter({ failure, failed }: ParsedFailure, part: Part): boolean {
  const [before, after] = [subjectsOf(failed), subjectsOf(part)];
  const dropped = before.filter((operand) => !after.includes(operand));
  if (dropped.length === 0) {
    // A bare summary of usage is what a program says when it is run to find out what it takes.
    const wasLacking = after.length > before.length && !/^usage:/i.test(failure.line);
    return wasLacking || isRequoted(failed, part) || isRearranged(failed, part);
  }
  // One wrong item of a list, such as a field name. A wrong path is a slip.
  const items = after.flatMap((operand) => operand.split(","));
  const isWrongItem = (item: string): boolean =>
    /^[\w-]+$/.test(item) && !items.includes(item) && mentions(failure.line, item);
  const isSameJob = sharesOperand(failed, part) || dropped.some((list) => list.includes(","));
  return isSameJob && dropped.some((list) => list.split(",").some(isWrongItem));
}

/** The operands, without directories to work in. */
function subjectsOf(part: Part): string[] {
  const args = argumentsOf(part);
  const directories = args.filter((_, index) => RELOCATES.test(args[index - 1] ?? ""));
  return operandsOf(part).filter((operand) => !directories.includes(operand));
}

/** Whether two parts differ in their quoting alone. */
export function isRequoted(first: Part, second: Part): boolean {
  return first.words.join() === second.words.join() && first.typed.join() !== second.typed.join();
}

/** Whether two parts have the same arguments in other places. */
export function isRearranged(first: Part, second: Part): boolean {
  const [before, after] = [argumentsOf(first), argumentsOf(second)];
  const inAnyOrder = (words: readonly string[]): string =>
    words.filter((word) => word !== "--").sort().join();
  return before.join() !== after.join() && inAnyOrder(before) === inAnyOrder(after);
}
