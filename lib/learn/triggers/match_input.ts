/** What triggers are matched against, and what can be said of a match without parsing anything. */

import type { Call, CallContent } from "../../base/event.ts";
import type { Failure } from "../../base/failures/failure.ts";
import { lastSegment } from "../../base/paths.ts";

/** Everything about an event that a trigger can match. */
export interface MatchInput {
  call?: Pick<Call, "kind" | "tool" | "input"> & CallContent;
  /** The directory of the agent. */
  cwd?: string;
  /** A turn is about to end. */
  finishing?: boolean;
  /** The call has not run yet, and a match would stop it. */
  stopping?: boolean;
  failure?: Failure;
  /** The text of the error, in lower case. */
  error?: string;
  /** What a person typed, in lower case. */
  prompt?: string;
  /** The words that the person typed in it, hashed as a theme's trigger has them. */
  themeWords?: ReadonlySet<string>;
  /** The edited file: its path inside the checkout, if it has one, and its full path. */
  paths?: string[];
}

/** For each kind of row in the index, what an event offers: a text to search, or whole needles. */
export const LOOKUPS = {
  command: ({ call }) =>
    call?.kind === "shell" ? ["", ...unquoted(call.input).match(WORD) ?? []] : undefined,
  signature: ({ failure }) => failure && [failure.signature],
  tool: ({ call, stopping }) =>
    call && !(stopping && call.kind === "edit") ? namesOf(call) : undefined,
  error: ({ error }) => error,
  keyword: ({ prompt }) => prompt,
  theme: ({ themeWords }) => themeWords && [...themeWords],
  path: ({ paths, stopping }) => stopping ? undefined : paths?.join("\n"),
  edit: ({ call, cwd }) =>
    call?.kind === "shell" || call?.kind === "edit"
      ? `${cwd}/\n${unquoted(call.input)}`
      : undefined,
  finish: ({ finishing }) => finishing ? "" : undefined,
} satisfies Record<string, (input: MatchInput) => string | string[] | undefined>;
export type Lookup = keyof typeof LOOKUPS;

/** The lower-case names by which a trigger can mean a call. An MCP server's covers all its tools. */
export function namesOf({ kind, tool }: Pick<Call, "kind" | "tool">): string[] {
  const name = tool.toLowerCase();
  if (kind === "skill") return [name, name.slice(name.indexOf(":") + 1), "skill"];
  if (kind !== "mcp") return [name];
  const server = name.slice(0, name.lastIndexOf("__"));
  return [name, server, server.replace(/^mcp__/, "")];
}

/** A command line's text with its quoting taken out, in which words can be looked for. */
export function unquoted(command: string): string {
  // A backslash at the end of a line may join two halves of a word, and only parsing would tell.
  const joined = command.replace(/(?<=\S)\\\n/g, "");
  return (joined === command ? command : `${command}\n${joined}`).replace(/["'\\]/g, "");
}

/** Words that any command line matching `trigger` must contain, found without parsing either. */
export function requiredWords(trigger: string): string[] {
  const [program = "", ...args] = unquoted(trigger).trim().replace(/^(?:\w+=\S*\s+)+/, "").split(
    /\s+/,
  );
  return [lastSegment(program), ...args.filter((word) => /^(?:--)?\w[\w.:-]*$/.test(word))];
}

/** Whether a trigger's words all occur in `text`, which is `unquoted`. Only then is parsing needed. */
export function mayMatch(trigger: string, text: string): boolean {
  return requiredWords(trigger).every((word) => text.includes(word));
}

/** A word by which a command trigger is looked up. */
export const WORD = /[\w.+-]+/g;

export function longest(words: readonly string[]): string {
  return words.reduce((best, word) => word.length >= best.length ? word : best, "");
}
