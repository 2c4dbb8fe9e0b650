/** Conditions on what the session edited before an occasion, and what it ran since. */

import { asksForHelp, onlyInspects } from "../../base/shell/effects.ts";
import { type Part, programOf } from "../../base/shell/part.ts";
import { HOUSEKEEPERS } from "../../base/shell/programs.ts";
import { COMMAND } from "../triggers/command.ts";
import { matchingParts } from "../triggers/command_form.ts";
import { matchesGlob } from "../triggers/glob.ts";
import { PATH, pathMatching } from "../triggers/path.ts";
import type { Trigger } from "../triggers/trigger.ts";
import type { Condition } from "./condition.ts";

const SOME_FILE = "src/example.txt";
/** In words, as in `docker compose exec -T web`. */
const LONGEST_WRAPPER = 6;
const MOMENTS = ["call", "mcp", "finish"] as const;

/** Reads a value as `trigger` does. */
function readAs(trigger: Trigger): (typed: string) => string {
  return (typed) => {
    const value = trigger.fromTyped?.(typed) ?? typed;
    trigger.check?.(value);
    return value;
  };
}

export const EDITED: Condition = {
  flag: { value: "GLOB", help: "after edits of these files" },
  separator: PATH.separator,
  fromTyped: readAs(PATH),
  needs: {
    moments: MOMENTS,
    example: "--at finish --edited GLOB, or --path GLOB for the edit itself",
  },
  aboutEdits: true,
  narrows: true,
  // The occasion's edits have been narrowed by these globs already.
  holds: (_, { edits }) => edits.length > 0,
  describe: (globs) => `after an edit of ${globs.join(" or ")}`,
  examples: ([glob]) => [{ edited: pathMatching(glob!) }, { edited: "another/file.example" }],
};

export const UNLESS_RAN: Condition = {
  flag: { value: "CMD", help: "if none of these has passed since the last edit" },
  fromTyped: readAs(COMMAND),
  needs: {
    moments: MOMENTS,
    example: '--command "git commit" --unless-ran CMD, or --at finish --unless-ran CMD',
  },
  aboutEdits: true,
  watches: COMMAND.needles,
  holds: (checks, { edits: [last] }) =>
    !last?.passedSince().some((part) => checks.some((check) => runsCheck(check, part))),
  describe: (checks) => `if no ${listChecks(checks)} has passed since the last edit`,
  explain: (checks, { edits: [last] }) =>
    `No ${listChecks(checks)} has passed since ${last?.path} was edited. ` +
    "It counts when its call ends well in the foreground: run it by itself, or in front of &&.",
  examples: ([check], { edited = SOME_FILE }) => [{ edited }, { ran: check }],
};

export const UNLESS_EDITED: Condition = {
  flag: { value: "GLOB", help: "if no such file was edited along with the others" },
  separator: PATH.separator,
  fromTyped: readAs(PATH),
  needs: { moments: MOMENTS, example: '--command "git commit" --edited GLOB --unless-edited GLOB' },
  aboutEdits: true,
  holds: (globs, { alongside }) =>
    !alongside.some((path) => globs.some((glob) => matchesGlob(glob, path))),
  describe: (globs) => `if ${globs.join(" or ")} was not edited too`,
  explain: (globs, { edits: [last] }) =>
    `${last?.path} was edited, and ${globs.join(" or ")} was not.`,
  examples: (
    [glob],
    { edited = SOME_FILE },
  ) => [{ edited }, { edited: `${edited}, ${pathMatching(glob!)}` }],
};

function listChecks(checks: readonly string[]): string {
  return checks.map((check) => `\`${check}\``).join(" or ");
}

/** Whether a part runs a check. It may be behind an unknown wrapper, as when a hook rewrites commands. */
export function runsCheck(check: string, part: Part): boolean {
  if (asksForHelp(part)) return false;
  const form = check.replace(/^(npm|pnpm|yarn|bun) run /, "$1 ");
  const next = part.starts.at(-1)! + 1;
  const mayWrap = !onlyInspects({ ...part, writesFile: false }) &&
    !HOUSEKEEPERS.has(programOf(part));
  // A check of one word may be a mere operand further on, as in `pip install pytest`.
  const wrapped = [...part.words.keys()].slice(
    next,
    next + (form.includes(" ") ? LONGEST_WRAPPER : 1),
  );
  return matchingParts(form, {}, [{ ...part, starts: [...part.starts, ...mayWrap ? wrapped : []] }])
    .length > 0;
}
