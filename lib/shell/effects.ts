/** What a part does to the world, as far as its words tell. */

import { argumentsOf, keyOf, operandsOf, type Part, programOf } from "./part.ts";
import { READERS } from "./programs.ts";

const READING_SUBCOMMAND =
  /^git (?:status|log|diff|show|blame|grep|ls-\w+|rev-\w+|describe|shortlog|reflog|check-ignore|cat-file|(?:stash|worktree) list)$|^(?:gh|glab) \w+ (?:view|list|status|diff|checks)$|^docker (?:compose )?(?:ps|images|logs|inspect)$|^kubectl (?:get|describe|logs)$|^(?:npm|pnpm|yarn|pip3?|brew) (?:ls|list|view|show|info|why|outdated)$/;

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
  const args = argumentsOf(part);
  if (READERS.has(programOf(part))) {
    return !/^(?:find|fd)$/.test(programOf(part)) ||
      !args.some((word) => /^-(?:delete|-?exec\w*|x|X)$/.test(word));
  }
  const key = keyOf(part);
  if (/^git (?:branch|remote|tag)$/.test(key)) return operandsOf(part).length === 0;
  return READING_SUBCOMMAND.test(key) || asksForHelp(part);
}

/** Whether a part answers "no" by exiting with an error. */
export function isQuestion(part: Part): boolean {
  return /^(?:[efg]?grep|rg|ag|ack|pgrep|lsof|diff|cmp|test|\[|which|type|command)$/
    .test(programOf(part)) || /^git (?:grep|diff|check-ignore)$/.test(keyOf(part));
}

export function changesDirectory(part: Part): boolean {
  return /^(?:cd|pushd)$/.test(programOf(part));
}
