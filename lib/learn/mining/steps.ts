/** Commands that prepare for another. */

import { mentions } from "../../base/failures/mentions.ts";
import { destroys, editsFile, onlyInspects, runsInlineScript } from "../../base/shell/effects.ts";
import {
  argumentsOf,
  keyOf,
  operandsOf,
  optionsOf,
  type Part,
  programOf,
} from "../../base/shell/part.ts";
import { HOUSEKEEPERS } from "../../base/shell/programs.ts";
import { runsAsRoot } from "./bypass.ts";

/** Steps that change the state of the moment, and would not be wanted the next time. */
const PASSING =
  /^git (?:stash|checkout|switch|restore|add|commit|mv|merge|rebase)\b|^(?:set|wait)$/;
const INSTALLS =
  /^(?:npm|pnpm|yarn|bun|pip3?|pipx|uv(?: pip| tool)?|poetry|gem|cargo|go|brew|apt(?:-get)?) (?:install|i|add|get)$/;
/** What comes before a command that an error recommends: a quote, an indent or a verb. */
const LEADS_ADVICE =
  /(?:['"`‘]|(?:\n|hint:|[│║])[ \t]{2,}|\n\t|\b(?:run|running|try|use|execute):? )$/i;
const LONGEST_LEAD = 16;

/** Whether a part prepares for another in a way that could be wanted every time. */
export function isSetup(part: Part): boolean {
  if (part.serves || runsAsRoot(part) || destroys(part)) return false;
  if (programOf(part) === "chmod") return operandsOf(part).some((mode) => /^u?\+x$/.test(mode));
  const isScratchWork = editsFile(part) || runsInlineScript(part) ||
    HOUSEKEEPERS.has(programOf(part));
  return !isScratchWork && !onlyInspects(part) && !PASSING.test(keyOf(part)) && !addsPackage(part);
}

/** A package is added once and for all. Installing what a project lists is due in every checkout. */
function addsPackage(part: Part): boolean {
  return INSTALLS.test(keyOf(part)) && operandsOf(part).length > 0 &&
    !optionsOf(part).some((option) => option === "-r" || option === "-e");
}

/** Whether a step acts on the shell itself, and so has to be in the same call as what it serves. */
export function altersShell(step: Part): boolean {
  return /^(?:cd|pushd|source|\.|export|unset|eval|nvm|fnm|conda)$/.test(programOf(step));
}

/** Whether an error tells its reader to run this part, with or without its wrappers. */
export function isSuggested(part: Part, excerpt: string): boolean {
  const bare = [programOf(part), ...argumentsOf(part)];
  return [part.words, bare].some((words) => recommends(excerpt, words.slice(0, 2).join(" ")));
}

function recommends(excerpt: string, command: string): boolean {
  if (command === "") return false;
  for (let at = excerpt.indexOf(command); at >= 0; at = excerpt.indexOf(command, at + 1)) {
    const lead = excerpt.slice(Math.max(at - LONGEST_LEAD, 0), at);
    const rest = excerpt.slice(at, at + command.length + 1);
    if (LEADS_ADVICE.test(lead) && mentions(rest, command)) return true;
  }
  return false;
}
