import { UserError } from "../../base/errors.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { kindOfTool, UNWATCHED_TOOLS } from "../../host/tools.ts";
import { mayBeStopped } from "./command.ts";
import { likeness } from "./likeness.ts";
import { namesOf } from "./match_input.ts";
import type { Moment, Trigger } from "./trigger.ts";

/** The name of a tool, a skill or an MCP server. */
export const TOOL: Trigger = {
  kind: "tool",
  rank: 10,
  flag: { value: "NAME", help: "this skill, MCP tool or MCP server" },
  separator: /,/,
  check(tool): void {
    if (!UNWATCHED_TOOLS.some((name) => name.toLowerCase() === tool.toLowerCase())) return;
    throw new UserError(
      `No hook runs for the tool "${tool}", so this lesson would never fire`,
      "Name Bash, an edit tool, a skill or an MCP tool, or use a keyword",
    );
  },
  lookup: "tool",
  needles: (names) => names.map((name) => name.toLowerCase()),
  moment(name): Moment {
    const kind = kindOfTool(name[0]!.toUpperCase() + name.slice(1));
    // A bare name may be a skill's or an MCP server's.
    return kind === "edit" ? kind : kind === "other" ? "mcp" : "call";
  },
  match: (names, { call, stopping }) =>
    names.find((name) =>
      call && namesOf(call).includes(name.toLowerCase()) &&
      !(stopping && call.kind === "shell" && !parseCommand(call.input).some(mayBeStopped))
    ),
  describe: (names) => names.map((name) => `the tool ${name}`),
  misses: (names, { tool = "" }) =>
    names.map((name) => [likeness(name, tool), `The tool is not "${name}"`]),
  examples: (names) => [names.map((tool) => ({ tool })), [{ tool: "mcp__another__tool" }]],
};
