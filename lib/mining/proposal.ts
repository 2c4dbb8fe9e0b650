/** Putting a recovery into words: what fails, and the least change that works. */

import type { Failure, Signature } from "../failures/failure.ts";
import { classify } from "../failures/error_class.ts";
import { launches } from "../failures/failed_part.ts";
import type { PlacedCall } from "../history/calls.ts";
import { lastSegment, parentOf } from "../paths.ts";
import { changesDirectory, onlyInspects } from "../shell/effects.ts";
import { parseCommand } from "../shell/parse.ts";
import {
  argumentsOf,
  isFlag,
  keyOf,
  keyWordsOf,
  operandsOf,
  type Part,
  pathOf,
  programOf,
  wrappersOf,
} from "../shell/part.ts";
import { INTERPRETERS } from "../shell/programs.ts";
import { oneLine, shorten } from "../text.ts";
import { type Change, isRejected, isSetup } from "./change.ts";
import type { Attempt } from "./counterpart.ts";

/** A lesson as one piece of evidence would have it. */
export interface Proposal {
  text: string;
  /** The failure that it answers. A refusal has none. */
  signature?: Signature;
  /** The call that fails, as a command trigger. */
  command?: string;
  /** The working form, with placeholders such as `<path>`. */
  fix?: string;
  /** The error itself suggested the fix. */
  named?: boolean;
}

const LONGEST_FIX = 240;
const LONGEST_ARGUMENT = 60;

/** The lesson in a call that was made differently. */
export function proposeChange(attempt: Attempt, change: Change, root: string): Proposal {
  const { failure, failed } = attempt;
  const { part, ways, named } = change;
  const rejected = change.removed.filter((option) => isRejected(option, failure.excerpt));
  const command = [subjectOf(attempt), ...failure.cause === "usage" ? rejected : []].join(" ");
  const steps = ways.includes("directory")
    ? [`cd ${parentOf(operandsOf(failed).find((operand) => operand.includes("/")) ?? "")}`]
    : ways.includes("step")
    ? change.steps.filter((step) => !goesTo(step, root)).map((step) => step.typed.join(" "))
    : [];
  const fix = tidy([...steps, workingForm(attempt, change)].join(" && "), root);

  const droppedWrapper = failure.cause === "missing" && programOf(failed) !== failure.key &&
    keyOf(part) === keyOf(failed) && part.starts.length < failed.starts.length;
  const droppedOption = ways.join() === "option" && change.added.length === 0;
  const advice = droppedWrapper
    ? "Run the command without it."
    : droppedOption
    ? `Leave out \`${rejected.join(" ")}\`.`
    : `Use \`${fix}\` instead.`;
  const text = `${symptom(command, failure)} ${advice}`;
  const hasFix = !droppedWrapper && !droppedOption;
  return { text, signature: signatureOf(failure), command, fix: hasFix ? fix : undefined, named };
}

/** The lesson in a step that the error asked for, after which the same call passed. */
export function proposeStep(attempt: Attempt, step: Part, root: string): Proposal {
  const command = subjectOf(attempt);
  const first = tidy(step.typed.join(" "), root);
  return {
    text: `${symptom(command, attempt.failure)} Run \`${first}\` first.`,
    signature: signatureOf(attempt.failure),
    command,
    fix: `${first} && ${command}`,
    named: true,
  };
}

/** The lesson in a skill or MCP call that was made differently. */
export function proposeForTool(failure: Failure, advice: string): Proposal {
  return { text: `${symptom(failure.key, failure)} ${advice}`, signature: signatureOf(failure) };
}

/** The lesson in what a person said when they refused a call. */
export function proposeRefusal(call: PlacedCall, reason: string): Proposal {
  const parts = call.kind === "shell" ? parseCommand(call.input) : [];
  const part = parts.findLast(isSetup) ?? parts.findLast((part) => !onlyInspects(part)) ?? parts[0];
  const command = part && keyOf(part);
  const subject = command ??
    (call.kind === "edit" ? `${call.tool} ${lastSegment(call.input)}` : call.tool);
  return { text: `The user refused \`${subject}\` and said: "${reason}"`, command };
}

function signatureOf({ key, errorClass }: Failure): Signature {
  return { key, errorClass };
}

function symptom(subject: string, { cause, errorClass }: Failure): string {
  if (cause === "missing") return `\`${subject}\` fails with "command not found".`;
  const error = errorClass
    .replace(/^(?:\W*(?:fatal|error|npm (?:ERR!|error)|make: \*+)\W*? )+/i, "")
    .replace(/[.:]*(?: Stop\.)?$/, "")
    .replaceAll('"', "'");
  return error ? `\`${subject}\` fails with "${error}".` : `\`${subject}\` fails.`;
}

/** The script that an interpreter runs, unless the trouble would be the same with any script. */
function scriptOf({ failure }: Attempt, part: Part): string[] {
  const [script = ""] = argumentsOf(part);
  if (!INTERPRETERS.has(programOf(part))) return [];
  if (lastSegment(script) === failure.key) return [script];
  const anyScript = failure.cause === "missing" ||
    failure.cause === "environment" && !/^(?:source|\.)$/.test(programOf(part));
  return !anyScript && /^[\w./-]+\.\w+$/.test(script) ? [script] : [];
}

function subjectOf(attempt: Attempt): string {
  const { failure, failed } = attempt;
  if (failure.cause === "missing" && launches(failed, failure.key)) return failure.key;
  return [...launchOf(failed), ...keyWordsOf(failed).slice(1), ...scriptOf(attempt, failed)].join(
    " ",
  );
}

function launchOf(part: Part): string[] {
  return [...wrappersOf(part), pathOf(part)];
}

/** The counterpart, with what was peculiar to that one occasion left out or masked. */
function workingForm(attempt: Attempt, { part, ways, added }: Change): string {
  const { failed } = attempt;
  const script = scriptOf(attempt, part);
  const subcommand = keyWordsOf(part).slice(1);
  const args = argumentsOf(part);
  const typed = part.typed.slice(part.typed.length - args.length);
  const showsArguments = ways.includes("option") || ways.includes("operand") ||
    ways.includes("program") && added.length > 0;

  const shown = args.flatMap((word, index) => {
    if (subcommand.includes(word) || script.includes(word)) return word;
    return showsArguments ? generalise(attempt, word, typed[index]!, args[index - 1]) : [];
  }).filter((word, index, all) => !word.startsWith("<") || word !== all[index - 1]);

  const variables = part.variables.filter((variable) => !failed.variables.includes(variable));
  const words = [...variables, ...launchOf(part), ...shown].join(" ");
  return words.replace(/^((?:ba|z|da)?sh -\w*c) (.*)/, "$1 '$2 …'");
}

/** An argument as typed if it belongs to the fix, and a placeholder if it belongs to the occasion. */
function generalise(attempt: Attempt, word: string, typed: string, previous = ""): string {
  const { failure, failed } = attempt;
  const requoted = failed.words.includes(word) && !failed.typed.includes(typed);
  if (/\s/.test(word)) return "…";
  if (isFlag(word) || requoted) return shorten(typed, LONGEST_ARGUMENT);
  const placeholder = classify(failure.line).placeholders.get(word);
  if (placeholder) return placeholder;
  const wasThere = operandsOf(failed).some((old) => word === old || word.startsWith(`${old}/`));
  if (wasThere && /[/.]/.test(word)) return word.includes("://") ? "<url>" : "<path>";
  if (wasThere && /^\d+$/.test(word) && !isFlag(previous)) return "<n>";
  return shorten(typed, LONGEST_ARGUMENT);
}

function goesTo(step: Part, directory: string): boolean {
  return changesDirectory(step) && operandsOf(step)[0] === directory;
}

/** A command as it reads from any checkout of the project. */
function tidy(command: string, root: string): string {
  const portable = root === "" ? command : command.replaceAll(`${root}/`, "");
  return shorten(oneLine(portable), LONGEST_FIX);
}
