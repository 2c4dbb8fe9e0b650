/** What a run of git does, and in which repository. */

import { argumentsOf, programOf } from "../../base/shell/part.ts";
import { setOf } from "../../base/shell/word_table.ts";
import { pathAt, type Run } from "./runs.ts";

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
