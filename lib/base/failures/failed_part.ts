/** Which part of a command line an error came from. The shell does not say. */

import { onlyInspects } from "../shell/effects.ts";
import { argumentsOf, keyWordsOf, type Part, programOf } from "../shell/part.ts";
import { HOUSEKEEPERS } from "../shell/programs.ts";
import { unmatchedGlob } from "./bad_argument.ts";
import { mentions } from "./mentions.ts";

/** How much each clue adds to the score of a part. */
const WEIGHTS = {
  startsLine: 6,
  argumentQuoted: 2,
  subcommandNamed: 2,
  programNamed: 1,
  exitHidden: -1,
  servesAnother: -1,
  /** Such as `cd`, `echo` or `mkdir`, which name themselves in their errors. */
  silentHelper: -3,
};

/** The place in `parts` of the one that the error points to most clearly. The last wins a tie. */
export function failedPart(parts: readonly Part[], line: string, excerpt: string): number {
  if (parts.length === 1) return 0;
  const glob = unmatchedGlob(line);
  const expanding = parts.findIndex(({ words }) => glob !== undefined && words.includes(glob));
  if (expanding >= 0) return expanding;
  const scores = parts.map((part) => scorePart(part, line, excerpt));
  return scores.lastIndexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity));
}

function scorePart(part: Part, line: string, excerpt: string): number {
  const program = programOf(part);
  const isNamed = `${line}:`.includes(`${program}:`) && mentions(line, program);
  const quoted = argumentsOf(part).some((word) => word.length > 2 && mentions(line, word));
  const score = (isNamed ? WEIGHTS.startsLine : 0) + (quoted ? WEIGHTS.argumentQuoted : 0) +
    (part.serves ? WEIGHTS.servesAnother : 0);
  if (isHelper(part)) return score + (isNamed ? 0 : WEIGHTS.silentHelper);

  const subcommand = keyWordsOf(part).slice(1).at(-1) ?? "";
  return score + (mentions(excerpt, subcommand) ? WEIGHTS.subcommandNamed : 0) +
    (mentions(excerpt, program) ? WEIGHTS.programNamed : 0) +
    (part.hiddenBy ? WEIGHTS.exitHidden : 0);
}

function isHelper(part: Part): boolean {
  const program = programOf(part);
  return HOUSEKEEPERS.has(program) || /^(?:export|source|\.|set)$/.test(program) ||
    onlyInspects(part);
}
