import type { Call } from "../../../base/event.ts";
import { lastSegment } from "../../../base/paths.ts";
import { parseCommand } from "../../../base/shell/parse.ts";
import { keyOf, programOf } from "../../../base/shell/part.ts";
import { READERS } from "../../../base/shell/programs.ts";

/** What a call did, in terms that recur: `gh pr view`, `skill:deploy`, `edit:CHANGELOG.md`. */
export function stepsOfCall(
  { kind, tool, input }: Pick<Call, "kind" | "tool" | "input">,
): string[] {
  switch (kind) {
    case "shell":
      return parseCommand(input)
        .filter((part) => programOf(part) !== "" && !READERS.has(programOf(part)))
        .map(keyOf);
    case "skill":
      return [`skill:${tool}`];
    case "edit":
      return [`edit:${lastSegment(input)}`];
    case "mcp":
      return [tool];
    case "other":
      return [];
  }
}
