/** One simple command of a command line, and what can be said of it. */

import { lastSegment } from "../paths.ts";
import { subcommandOf } from "./subcommand.ts";
import { IDLE_WRAPPERS } from "./wrappers.ts";

/** One program with its arguments, in command position. */
export interface Part {
  /** Its words with their quoting removed, wrappers included. */
  words: readonly string[];
  /** The same words as they were typed. */
  typed: readonly string[];
  /** Where each program begins in `words`: `[0, 1, 3]` for `sudo uv run pytest`. */
  starts: readonly number[];
  /** The `NAME=value` words in front, as typed. */
  variables: readonly string[];
  /** What keeps a failure of this part from failing the call, if anything does. */
  hiddenBy: "pipe" | "sequence" | "fallback" | undefined;
  /** It reads a pipe, or sits in a substitution: it serves another part. */
  serves: boolean;
  writesFile: boolean;
  /** The files that its output goes to. */
  redirectedTo: readonly { word: string; typed: string }[];
  dropsErrors: boolean;
}

function lastStart(part: Part): number {
  return part.starts.at(-1) ?? 0;
}

/** The program behind any wrappers, as it was named: perhaps with a path. */
export function pathOf(part: Part): string {
  return part.words[lastStart(part)] ?? "";
}

/** The name of the program behind any wrappers. */
export function programOf(part: Part): string {
  return lastSegment(pathOf(part));
}

export function argumentsOf(part: Part): readonly string[] {
  return part.words.slice(lastStart(part) + 1);
}

/** The program and its subcommand, such as `["npm", "run", "build"]`. */
export function keyWordsOf(part: Part): string[] {
  return [programOf(part), ...subcommandOf(programOf(part), argumentsOf(part))];
}

/** What is known of a call before it runs: its program and subcommand. */
export function keyOf(part: Part): string {
  return keyWordsOf(part).join(" ");
}

export function isFlag(word: string): boolean {
  return /^--?[A-Za-z0-9]/.test(word);
}

/** Flags, and arguments of the form `NAME=value`, which do the same work for `make` and its like. */
export function optionsOf(part: Part): string[] {
  return argumentsOf(part).filter(isOption);
}

/** The arguments that are neither options nor the subcommand. */
export function operandsOf(part: Part): string[] {
  const subcommand = keyWordsOf(part).slice(1);
  return argumentsOf(part).filter((word) => !isOption(word) && !subcommand.includes(word));
}

function isOption(word: string): boolean {
  return isFlag(word) || /^[A-Za-z_]\w*=/.test(word);
}

/** The wrappers that change how the program runs, each with its own arguments: not `time`. */
export function wrappersOf(part: Part): string[] {
  return part.starts.slice(0, -1)
    .map((start, index) => part.words.slice(start, part.starts[index + 1]))
    .filter(([name = ""]) => !IDLE_WRAPPERS.has(lastSegment(name)))
    .map((words) => words.join(" "));
}

/** Whether `wanted` is among `words`. `-r` is in `-rf`, and `--out` in `--out=x`. */
export function hasArgument(words: readonly string[], wanted: string): boolean {
  if (words.some((word) => word === wanted || isFlag(wanted) && word.startsWith(`${wanted}=`))) {
    return true;
  }
  if (!/^-[A-Za-z]{1,3}$/.test(wanted)) return false;
  const letters = words.filter((word) => /^-[A-Za-z]{1,4}$/.test(word)).join("");
  return [...wanted].every((letter) => letters.includes(letter));
}

/** Whether a part starts the program `name`, be it as a wrapper. */
export function launches(part: Part, name: string): boolean {
  return part.starts.some((start) => lastSegment(part.words[start]!) === name);
}
