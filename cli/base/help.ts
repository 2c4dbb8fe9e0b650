/** Help text, drawn from the command definitions. */

import type { Command, Flag } from "./command.ts";
import { describeRows } from "./layout.ts";
import { styled } from "./terminal.ts";

/** The commands that share a first word, by name. */
export type Group = ReadonlyMap<string, Command>;

export function section(title: string, lines: readonly string[]): string {
  return [styled("bold", `${title}:`), ...lines.map((line) => `  ${line}`)].join("\n");
}

function glossary(title: string, rows: readonly (readonly [string, string])[]): string {
  return [styled("bold", `${title}:`), ...describeRows(rows, 2)].join("\n");
}

function flagRow([name, flag]: [string, Flag]): [string, string] {
  const value = flag.implied ? `[${flag.value}]` : flag.value ?? flag.choices?.join("|");
  return [value ? `--${name} ${value}` : `--${name}`, flag.help];
}

/** The help of one command, which is started by typing `typed`, and may head a group. */
export function commandHelp(typed: string, command: Command, group: Group = new Map()): string {
  const flags = Object.entries(command.flags).map(flagRow);
  return [
    command.summary,
    section("Usage", [[typed, ...command.args ?? [], "[flags]"].join(" ")]),
    ...group.size > 0 ? [listOf(group)] : [],
    glossary("Flags", [...flags, ["--help", "Show this help"]]),
    section("Examples", command.examples),
  ].join("\n\n");
}

/** The help of a group that is no command itself. */
export function groupHelp(group: Group): string {
  const [name, { examples }] = [...group][0]!;
  return [listOf(group), section("Examples", [examples[0], `compound ${name} --help`])].join(
    "\n\n",
  );
}

function listOf(group: Group): string {
  return glossary("Commands", [...group].map(([name, { summary }]) => [name, summary]));
}
