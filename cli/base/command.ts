/** What a command is, and how its command line is read. */

import { parseArgs } from "node:util";
import { UserError } from "../../lib/base/errors.ts";
import { nearest } from "../../lib/base/nearest.ts";

/** A flag. With no `value` it is a switch. */
export interface Flag {
  help: string;
  /** What the help calls its value, such as `DIR`. */
  value?: string;
  /** The only values allowed. */
  choices?: readonly string[];
  repeatable?: true;
  /** For a path that may be left out: the one that the bare flag means. */
  implied?: string;
}

type Flags = Record<string, Flag>;

type ValueOf<F extends Flag> = F extends { repeatable: true } ? string[]
  : F extends { choices: readonly (infer Choice)[] } ? Choice | undefined
  : F extends { value: string } ? string | undefined
  : boolean;

/** The values that a command line gave to a table of flags. */
export type Values<F extends Flags> = { [Name in keyof F]: ValueOf<F[Name]> };

/** A command's help and behaviour. `run` may return an exit code. */
export interface Definition<F extends Flags> {
  summary: string;
  /** Names of the arguments: `ID` is required, `[ID]` optional, `ID...` one or more. */
  args?: readonly string[];
  flags: F;
  examples: readonly [string, ...string[]];
  run(flags: Values<F>, ...args: string[]): number | void | Promise<number | void>;
}

/** A command that is ready to be given a command line. */
export interface Command extends Omit<Definition<Flags>, "run"> {
  /** `typed` is the start of the command line, for messages. */
  execute(typed: string, argv: readonly string[]): Promise<number>;
}

export const JSON_FLAG = { json: { help: "Print JSON" } } as const;

/** The value of a flag that may not be left out. */
export function required<Value>(flag: string, value: Value | undefined, nextStep: string): Value {
  if (value === undefined) throw new UserError(`Missing ${flag}`, nextStep);
  return value;
}

/** Joins a command's definition to the reading of its command line. */
export function defineCommand<const F extends Flags>(definition: Definition<F>): Command {
  return {
    ...definition,
    async execute(typed: string, argv: readonly string[]): Promise<number> {
      const seeHelp = `See \`${typed} --help\``;
      const { values, args } = readCommandLine(
        definition.flags,
        withImpliedPaths(definition, argv),
        seeHelp,
      );
      checkArguments(definition, args, seeHelp);
      return await definition.run(values as Values<F>, ...args) ?? 0;
    },
  };
}

interface CommandLine {
  values: Record<string, string | string[] | boolean | undefined>;
  args: string[];
}

function takesValue(flag: Flag): boolean {
  return flag.value !== undefined || flag.choices !== undefined;
}

/** Gives a bare flag its implied path. Where the next word could be an argument, a path has a slash. */
function withImpliedPaths(
  { flags, args }: Omit<Command, "execute">,
  argv: readonly string[],
): string[] {
  return argv.map((word, index) => {
    const implied = word.startsWith("--") ? flags[word.slice(2)]?.implied : undefined;
    const next = argv[index + 1] ?? "-";
    const given = !next.startsWith("-") && (!args?.length || /^\.+$|[/\\]/.test(next));
    return implied === undefined || given ? word : `${word}=${implied}`;
  });
}

function readCommandLine(flags: Flags, argv: readonly string[], seeHelp: string): CommandLine {
  const values: CommandLine["values"] = {};
  const options: Record<string, { type: "string" | "boolean" }> = {};
  for (const [name, flag] of Object.entries(flags)) {
    options[name] = { type: takesValue(flag) ? "string" : "boolean" };
    values[name] = flag.repeatable ? [] : takesValue(flag) ? undefined : false;
  }
  // Not strict, because its errors are worded for programmers.
  const { tokens } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
  const args: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") args.push(token.value);
    if (token.kind !== "option") continue;
    const typed = argv[token.index] ?? token.rawName;
    if (/^-\d/.test(typed)) {
      if (args.at(-1) !== typed) args.push(typed);
      continue;
    }
    const flag = Object.hasOwn(flags, token.name) ? flags[token.name] : undefined;
    if (!flag) throw unknownFlag(typed, Object.keys(flags), seeHelp);
    const swallowedFlag = !token.inlineValue && /^--[a-z-]+$/.test(token.value ?? "");
    if (swallowedFlag) {
      throw new UserError(
        `--${token.name} needs a value`,
        `If "${token.value}" is the value, write --${token.name}=${token.value}. ${seeHelp}`,
      );
    }
    const value = checkValue(token.name, flag, token.value, seeHelp);
    const earlier = values[token.name];
    values[token.name] = Array.isArray(earlier) ? [...earlier, String(value)] : value;
  }
  return { values, args };
}

function unknownFlag(typed: string, names: string[], seeHelp: string): UserError {
  if (/^[^=]*\s/.test(typed)) {
    return new UserError(`"${typed}" looks like a flag`, "Put flags first, then --, then the text");
  }
  const [flag = typed] = typed.split("=");
  const guess = nearest(flag.replace(/^-+/, ""), [...names, "help"]);
  return new UserError(`Unknown flag "${flag}"`, guess ? `Did you mean --${guess}?` : seeHelp);
}

function checkValue(
  name: string,
  flag: Flag,
  value: string | undefined,
  seeHelp: string,
): string | true {
  if (!takesValue(flag)) {
    if (value === undefined) return true;
    throw new UserError(`--${name} takes no value`, seeHelp);
  }
  if (!value) throw new UserError(`--${name} needs a value`, seeHelp);
  if (!flag.choices) return value;
  const choice = flag.choices.find((each) => each.toLowerCase() === value.toLowerCase());
  if (choice) return choice;
  throw new UserError(`--${name} cannot be "${value}"`, `Use one of: ${flag.choices.join(", ")}`);
}

function checkArguments(
  { args: names = [], examples }: Omit<Command, "execute">,
  args: string[],
  seeHelp: string,
): void {
  const missing = names.slice(args.length).find((name) => !name.startsWith("["));
  if (missing) {
    throw new UserError(`Missing ${missing.replace("...", "")}`, `For example: ${examples[0]}`);
  }
  if (args.length <= names.length || names.at(-1)?.includes("...")) return;
  const withFlags = examples.find((example) => example.includes(" --"));
  const onlyFlags = `This command takes only flags. ${
    withFlags ? `For example: ${withFlags}` : seeHelp
  }`;
  throw new UserError(
    `Unexpected argument "${args[names.length]}"`,
    names.length > 0 ? `Put text with spaces in quotes. ${seeHelp}` : onlyFlags,
  );
}
