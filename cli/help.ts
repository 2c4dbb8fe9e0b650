/** Help text, drawn from the command definitions. */

import type { Command, Flag } from "./command.ts";
import { aligned } from "./layout.ts";
import { styled } from "./terminal.ts";

function section(title: string, lines: readonly string[]): string {
  return [styled("bold", `${title}:`), ...lines.map((line) => `  ${line}`)].join("\n");
}

function flagRow([name, flag]: [string, Flag]): [string, string] {
  const value = flag.implied ? `[${flag.value}]` : flag.value ?? flag.choices?.join("|");
  return [value ? `--${name} ${value}` : `--${name}`, flag.help];
}

/** The help of one command, which is started by typing `typed`. */
export function commandHelp(typed: string, command: Command): string {
  const flags = Object.entries(command.flags).map(flagRow);
  return [
    command.summary,
    section("Usage", [[typed, ...command.args ?? [], "[flags]"].join(" ")]),
    section("Flags", aligned([...flags, ["--help", "Show this help"]])),
    section("Examples", command.examples),
  ].join("\n\n");
}

/** The help of several commands: all of them, or those of one group. */
export function overview(commands: ReadonlyMap<string, Command>): string {
  const [first] = commands.values();
  return [
    "compound turns what one Claude Code session learned into help for the next.",
    section("Commands", aligned([...commands].map(([name, { summary }]) => [name, summary]))),
    section("Examples", [...first?.examples.slice(0, 1) ?? [], "compound <command> --help"]),
  ].join("\n\n");
}
