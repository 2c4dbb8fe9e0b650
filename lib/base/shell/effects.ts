/** What a part does to the world, as far as its words tell. */

import {
  argumentsOf,
  isFlag,
  keyOf,
  keyWordsOf,
  operandsOf,
  type Part,
  programOf,
} from "./part.ts";
import { INTERPRETERS, READERS } from "./programs.ts";
import { tableOf } from "./word_table.ts";

/** For a program, the last words of the subcommands that only look. */
const READING_SUBCOMMANDS = tableOf({
  "git": `status log diff show blame grep ls-files ls-tree ls-remote rev-parse rev-list describe
    shortlog reflog check-ignore cat-file merge-base list`,
  "gh, glab": "view list status diff checks",
  "docker, podman, docker-compose": "ps ls images logs inspect",
  "kubectl": "get describe logs",
  "npm, pnpm, yarn, pip, pip3, brew": "ls list view show info why outdated",
});

/** Words by which programs say that they throw something away. */
const DISCARDS =
  /^(?:\w+[:.])?(?:rm|rmi|remove|uninstall|delete|destroy|drop|reset|clean|prune|purge|wipe|flush|down)$/;

/** Whether a part asks its program about itself. */
export function asksForHelp(part: Part): boolean {
  return argumentsOf(part).some((word) => word === "--help" || word === "--version");
}

/** Whether a part writes a file's contents, as an edit tool would. */
export function editsFile(part: Part): boolean {
  const program = programOf(part);
  if (/^(?:g?sed|perl)$/.test(program)) {
    return part.writesFile ||
      argumentsOf(part).some((word) => /^-[a-zA-Z]?i|^--in-place/.test(word));
  }
  return program === "patch" || program === "tee" && !part.serves ||
    part.writesFile && READERS.has(program);
}

/** Whether a part only looks at things. */
export function onlyInspects(part: Part): boolean {
  if (part.writesFile || editsFile(part)) return false;
  const [program = "", ...subcommand] = keyWordsOf(part);
  if (program === "find" || program === "fd") {
    return !argumentsOf(part).some((word) => /^-(?:delete|-?exec\w*|x|X)$/.test(word));
  }
  if (READERS.has(program) || asksForHelp(part)) return true;
  if (/^git (?:branch|remote|tag)$/.test(keyOf(part))) return operandsOf(part).length === 0;
  // A project's script may do anything, whatever it is called.
  if (/^run(?:-script)?$/.test(subcommand[0] ?? "") && program !== "gh") return false;
  return READING_SUBCOMMANDS.get(program)?.has(subcommand.at(-1) ?? "") ?? false;
}

/** Whether a part deletes files or data, or ends processes. */
export function destroys(part: Part): boolean {
  const program = programOf(part);
  if (/^(?:rm|rmdir|shred|truncate|dropdb|kill|pkill|killall)$/.test(program)) return true;
  if (READERS.has(program)) return argumentsOf(part).includes("-delete");
  const args = argumentsOf(part);
  const firstFlag = args.findIndex(isFlag);
  const verbs = [...keyWordsOf(part), ...args.slice(0, firstFlag < 0 ? undefined : firstFlag)];
  return verbs.some((word) => DISCARDS.test(word));
}

/** Whether a part runs code that was written into the command line. */
export function runsInlineScript(part: Part): boolean {
  if (!INTERPRETERS.has(programOf(part))) return false;
  const isInline = (word: string): boolean => /^-[cep]?$|^--eval$/.test(word);
  // Flags after a script's name are the script's own.
  const source = argumentsOf(part).find((word) => isInline(word) || !isFlag(word));
  return source === undefined || isInline(source);
}

/** Whether a part answers "no" by exiting with an error. */
export function isQuestion(part: Part): boolean {
  return /^(?:[efg]?grep|rg|ag|ack|pgrep|lsof|diff|cmp|test|\[|which|type|command)$/
    .test(programOf(part)) || /^git (?:grep|diff|check-ignore)$/.test(keyOf(part));
}

export function changesDirectory(part: Part): boolean {
  return /^(?:cd|pushd)$/.test(programOf(part));
}
