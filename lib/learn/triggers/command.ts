import { UserError } from "../../base/errors.ts";
import { lastSegment } from "../../base/paths.ts";
import { onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { hasArgument, keyOf, launches, type Part, programOf } from "../../base/shell/part.ts";
import { mainPart, matchingParts } from "./command_form.ts";
import { hasWord, likeness } from "./likeness.ts";
import { mayMatch, requiredWords, unquoted, WORD } from "./match_input.ts";
import { fillPlaceholders } from "./probe.ts";
import type { Miss, Trigger } from "./trigger.ts";

/** A program with some of its arguments. */
export const COMMAND: Trigger = {
  kind: "command",
  rank: 40,
  flag: { value: "CMD", help: "this program, with these arguments" },
  fromTyped: commandFromTyped,
  check(form): void {
    if (parseCommand(form).length === 1 && !/[<>#]/.test(form.replace(/'[^']*'|"[^"]*"/g, ""))) {
      return;
    }
    throw new UserError(
      `The trigger "${form}" is not one plain command`,
      'Give a program and some of its arguments, such as "npm test"',
    );
  },
  lookup: "command",
  needles: (all) => all.map((form) => requiredWords(form).at(-1)?.match(WORD)?.at(-1) ?? ""),
  requiredWords,
  moment: () => "call",
  match(all, { call, stopping }, forms): string | undefined {
    if (call?.kind !== "shell") return undefined;
    const text = unquoted(call.input);
    return all.find((form) =>
      mayMatch(form, text) &&
      matchingParts(form, forms, parseCommand(call.input)).some((part) =>
        !stopping || mayBeStopped(part)
      )
    );
  },
  describe: (all) => all.map((form) => `the command \`${form}\``),
  misses: (all, { command }) => command ? all.map((form) => commandMiss(form, command)) : [],
  examples: (all, { fixes = [] }) => [
    all.map((command) => ({ command })),
    [...fixes.map(fillPlaceholders), ...all.map((form) => `echo ${form}`)].map((command) => ({
      command,
    })),
  ],
};

/** A command as it is pasted from a page: perhaps after a prompt, in backticks, or with odd spaces. */
function commandFromTyped(typed: string): string {
  const form = typed.replace(/[^\S\n]/g, " ").replace(/[\u200b\u2060]/g, "").trim()
    .replace(/^`([^`]+)`$/, "$1").replace(/^[$%>❯] +/, "");
  if (!/[,，] /.test(form.replace(/'[^']*'|"[^"]*"/g, ""))) return form;
  throw new UserError(
    `"${form}" looks like several commands`,
    "Give each by itself: repeat the flag, or make a list with one on each line",
  );
}

/** The command triggers that a guard can only remind of. */
export function neverStopped({ commands = [] }: { commands?: string[] }): string[] {
  return commands.filter((command) => {
    const part = mainPart(command);
    // A bare `sed` or `git branch` only looks, and the trigger also meets the forms that write.
    return part && !mayBeStopped(part) && !dependsOnArguments(part);
  });
}

function dependsOnArguments(part: Part): boolean {
  return /^(?:g?sed|find|fd|git (?:branch|remote|tag))$/.test(keyOf(part));
}

/** A guard never stops a call that only inspects, or compound, which can lift the guard. */
export function mayBeStopped(part: Part): boolean {
  const isOurs = programOf(part) === "compound" ||
    part.words.join(" ").startsWith("deno task compound");
  return !isOurs && !onlyInspects(part);
}

function commandMiss(trigger: string, command: string): Miss {
  const parts = parseCommand(command);
  if (matchingParts(trigger, {}, parts).length > 0) {
    return [
      1,
      `It was learned for \`${trigger}\` alone, with no wrapper, path or other subcommand`,
    ];
  }
  const [first = "", ...args] = mainPart(trigger)?.words ?? [];
  const program = lastSegment(first);
  const part = parts.find((each) => launches(each, program));
  if (part) {
    const missing = args.filter((word) => !hasArgument(part.words, word));
    return [
      1 - missing.length / (2 * args.length || 1),
      `The command lacks \`${missing.join(" ")}\``,
    ];
  }
  return requiredWords(trigger).every((word) => hasWord(command, word))
    ? [0.9, `\`${trigger}\` is in the text, but is not run as a command`]
    : [likeness(trigger, command), `The command does not run \`${program}\``];
}
