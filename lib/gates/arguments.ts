/** Reading the command lines of git and gh. */

import { argumentsOf, programOf } from "../shell/part.ts";
import { setOf } from "../shell/word_table.ts";
import { pathAt, type Run } from "./runs.ts";

export interface Arguments {
  /** By name, with "" as the value of a switch. `-am x` gives `-a` and `-m`. */
  flags: Map<string, string>;
  operands: string[];
}

/** One use of git. */
export interface GitCall {
  /** Undefined if it cannot be told which repository git will work on. */
  directory: string | undefined;
  /** The `KEY=VALUE` of each `-c`. */
  config: string[];
  subcommand: string;
  args: readonly string[];
}

const GIT_VALUED = setOf("-C -c --git-dir --work-tree --namespace --config-env");
const ELSEWHERE = /^(?:--git-dir|--work-tree|GIT_DIR|GIT_WORK_TREE|GIT_INDEX_FILE)\b/;

/** Tells flags from operands. `valued` are the flags that take a value. */
export function readArguments(args: readonly string[], valued: ReadonlySet<string>): Arguments {
  const flags = new Map<string, string>();
  const operands: string[] = [];
  const rest = args.values();
  for (const word of rest) {
    if (word === "--") operands.push(...rest);
    else if (word.startsWith("--")) {
      const [name = "", ...value] = word.split("=");
      flags.set(name, valued.has(word) ? rest.next().value ?? "" : value.join("="));
    } else if (/^-./.test(word)) {
      for (let at = 1; at < word.length; at++) {
        const name = `-${word[at]}`;
        flags.set(name, valued.has(name) ? word.slice(at + 1) || (rest.next().value ?? "") : "");
        if (valued.has(name)) break;
      }
    } else operands.push(word);
  }
  return { flags, operands };
}

/** Whether any of the flags, named with spaces between, was given. */
export function hasFlag({ flags }: Arguments, names: string): boolean {
  return names.split(" ").some((name) => flags.has(name));
}

export function gitCallOf({ part, directory, variables }: Run): GitCall | undefined {
  if (programOf(part) !== "git") return undefined;
  const { words } = part;
  const config: string[] = [];
  let isElsewhere = Object.keys(variables).some((name) => ELSEWHERE.test(name));
  let index = words.length - argumentsOf(part).length;
  for (let word; (word = words[index])?.startsWith("-"); index += GIT_VALUED.has(word) ? 2 : 1) {
    if (word === "-C") directory = pathAt(part, index + 1, directory);
    if (word === "-c") config.push(words[index + 1] ?? "");
    isElsewhere ||= ELSEWHERE.test(word);
  }
  const [subcommand = "", ...args] = words.slice(index);
  return { directory: isElsewhere ? undefined : directory, config, subcommand, args };
}
