/** Which part of a command line an error came from. The shell does not say. */

import { lastSegment } from "../paths.ts";
import { changesDirectory, onlyInspects } from "../shell/effects.ts";
import { argumentsOf, isFlag, keyWordsOf, type Part, pathOf, programOf } from "../shell/part.ts";
import { HOUSEKEEPERS } from "../shell/programs.ts";

/** Whether `text` has `word` in it, and not as a piece of a longer word. */
export function mentions(text: string, word: string): boolean {
  if (word === "") return false;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const before = text[at - 1] ?? " ";
    const after = text[at + word.length] ?? " ";
    const joiner = isFlag(word) ? /[\w-]/ : /\w/;
    if (!joiner.test(before) && !joiner.test(after)) return true;
  }
  return false;
}

/** Whether a part starts the program `name`, be it as a wrapper. */
export function launches(part: Part, name: string): boolean {
  return part.starts.some((start) => lastSegment(part.words[start]!) === name);
}

/** The place in `parts` of the one that the error points to most clearly. The last wins a tie. */
export function failedPart(parts: readonly Part[], line: string, excerpt: string): number {
  if (parts.length === 1) return 0;
  const scores = parts.map((part) => blame(part, line, excerpt));
  return scores.lastIndexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity));
}

function blame(part: Part, line: string, excerpt: string): number {
  const program = programOf(part);
  const subcommand = keyWordsOf(part).slice(1).at(-1) ?? "";
  const signs = `${line}:`.includes(`${program}:`) && mentions(line, program);
  const sideshow = onlyInspects(part) || HOUSEKEEPERS.has(program) ||
    /^(?:export|source|\.|set)$/.test(pathOf(part));
  const quoted = argumentsOf(part).some((word) => word.length > 2 && mentions(line, word));
  if (sideshow) {
    const blamed = signs || changesDirectory(part) && /\bcd:/.test(line);
    return (blamed ? 6 : -3) + Number(quoted) - Number(part.serves);
  }
  return (signs ? 6 : 0) + (quoted ? 2 : 0) + (mentions(excerpt, subcommand) ? 2 : 0) +
    Number(mentions(excerpt, program)) - (part.hiddenBy ? 1 : 0) - (part.serves ? 1 : 0);
}
