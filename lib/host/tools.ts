/** The host's tools, and what their calls and results mean. */

import type { Call, CallContent, ResultEvent, Rewrite, ToolKind } from "../base/event.ts";
import { asObject, asText, type JsonObject } from "../base/json.ts";

type CallEnd = Pick<ResultEvent, "ending" | "output">;

const KINDS = new Map<string, ToolKind>([
  ["Bash", "shell"],
  ["PowerShell", "shell"],
  ["Skill", "skill"],
  ["Edit", "edit"],
  ["MultiEdit", "edit"],
  ["Write", "edit"],
  ["NotebookEdit", "edit"],
]);

/** Tools of the host for which no hook is wired, so that their calls cost nothing. */
export const UNWATCHED_TOOLS: readonly string[] =
  "Read Grep Glob LS Agent Task WebFetch WebSearch TodoWrite".split(" ");

export function kindOfTool(name: string): ToolKind {
  return KINDS.get(name) ?? (name.startsWith("mcp__") ? "mcp" : "other");
}

/** What matters in a call's name and input. */
export function describeCall(name: string, raw: unknown): Pick<Call, "kind" | "tool" | "input"> {
  const kind = kindOfTool(name);
  const input = asObject(raw);
  switch (kind) {
    case "shell":
      return { kind, tool: name, input: asText(input.command) ?? "" };
    case "skill":
      return { kind, tool: asText(input.skill) ?? asText(input.command) ?? name, input: "" };
    case "edit":
      return { kind, tool: name, input: asText(input.file_path ?? input.notebook_path) ?? "" };
    case "mcp":
      return { kind, tool: name, input: outline(input) };
    case "other":
      return { kind, tool: name, input: "" };
  }
}

/** What conditions may look at in a call's input. */
export function contentOf(kind: ToolKind, raw: unknown): CallContent {
  const rewrite = kind === "edit" ? rewriteOf(raw) : undefined;
  return kind === "mcp" ? { args: asObject(raw) } : rewrite === undefined ? {} : { rewrite };
}

/** What the input of an edit does to its file, if it can be told. */
export function rewriteOf(raw: unknown): Rewrite | undefined {
  const input = asObject(raw);
  if (typeof input.content === "string") return input.content;
  const edits = (Array.isArray(input.edits) ? input.edits : [input]).map(asObject);
  const replacements = edits.flatMap(({ old_string: from, new_string: to, replace_all }) =>
    typeof from === "string" && typeof to === "string"
      ? { from, to, everywhere: replace_all === true }
      : []
  );
  return replacements.length === edits.length ? replacements : undefined;
}

/** Arguments by name. Only a value as plain as an option's is kept: the rest is the user's data. */
function outline(input: JsonObject): string {
  const isPlain = (value: unknown): boolean =>
    typeof value !== "object" && /^[A-Za-z_-]{1,24}$|^\d{1,4}$/.test(String(value));
  const entries = Object.entries(input).slice(0, 40);
  return JSON.stringify(Object.fromEntries(entries.map(([k, v]) => [k, isPlain(v) ? v : "…"])));
}

const REFUSED_BY_PERSON = /^The user doesn't want to /;
const TYPED_REASON = /(?:reason for the rejection|the user said):\s*([^]*)$/;
/** The host puts its own words in the place of a reason too, and speaks of the person as "The user". */
const HOST_REASON = /^\s*The user (?:wants|has|chose|declined|did not|doesn't) /;
const REFUSED_BY_HOST = new RegExp(
  [
    "^Permission (?:to use|for this) ",
    "^Claude requested permissions ",
    "^This (?:Bash )?command (?:requires|contains|uses) ",
    "^(?:Contains|Command contains) ",
    "^.{0,300} (?:was blocked\\. For security|requires? (?:explicit |manual )?approval)",
    "^(?:PreToolUse:\\S+ hook|Hook PreToolUse|\\S+ operation blocked by hook|Blocked:)",
    "^InputValidationError",
  ].join("|"),
);
const UNFINISHED =
  /^(?:\[Request interrupted|Interrupted by user|Command (?:timed out|was aborted)|Sibling tool call errored|Cancelled:|.{0,80}(?:[Rr]equest timed out|AbortError))/m;
const IN_BACKGROUND = /^Command (?:running in background|did not complete within)/m;

/** The meaning of a result in a transcript, given its record, its block and the block's text. */
export function readResult(record: JsonObject, block: JsonObject, text: string): CallEnd {
  if (block.is_error !== true) return readSuccess(asObject(record.toolUseResult), text);
  if (record.toolCallEnded !== undefined) return { ending: "unfinished", output: "" };
  const result = readError(text);
  if (result.ending !== "failed") return result;
  return record.toolDenialKind !== undefined || isUnmarkedRefusal(record, text)
    ? { ending: "refused", output: "" }
    : result;
}

/** Early in 2.0, a refusal was only the person's own words. Unsure whose they are, we keep none. */
function isUnmarkedRefusal(record: JsonObject, text: string): boolean {
  const patch = /^2\.0\.(\d+)$/.exec(asText(record.version) ?? "")?.[1];
  return Number(patch) < 37 && !/\n|: |error|fail|not found|denied|exit code/i.test(text);
}

/** Whether the text of a refused call's result says that the person refused it. */
export function isRefusedByPerson(text: string): boolean {
  return REFUSED_BY_PERSON.test(text);
}

/** The meaning of a result that the host flagged as an error. */
export function readError(text: string): CallEnd {
  const ran = /^(?:Error: )?Exit code (\d+)\n?/.exec(text);
  const output = text.slice(ran?.[0].length).replace(/^<tool_use_error>|<\/tool_use_error>$/g, "");
  const start = output.slice(0, 400);
  if (!ran && REFUSED_BY_PERSON.test(start)) {
    const [reason = ""] = (TYPED_REASON.exec(output)?.[1] ?? "").split(
      /\n\nNote: |<system-reminder>/,
    );
    return { ending: "refused", output: HOST_REASON.test(reason) ? "" : reason.trim() };
  }
  if (!ran && REFUSED_BY_HOST.test(start)) return { ending: "refused", output: "" };
  // 124 is how `timeout` ends; the others are SIGINT, SIGKILL and SIGTERM.
  const stopped = ["124", "130", "137", "143"].includes(ran?.[1] ?? "");
  if (stopped || UNFINISHED.test(start)) return { ending: "unfinished", output: "" };
  return { ending: "failed", output };
}

/** The meaning of a result that was no error, given the tool's own account of it. */
export function readSuccess(details: JsonObject, text: string): CallEnd {
  const unfinished = details.interrupted === true || details.backgroundTaskId !== undefined ||
    IN_BACKGROUND.test(text.slice(0, 100));
  return { ending: unfinished ? "unfinished" : "ok", output: text };
}

const MACHINE_MADE =
  /^\s*(?:<(?:task-notification|system-reminder|local-command-|command-(?:name|message)|bash-(?:input|stdout|stderr)|teammate-message|user-prompt-submit-hook|channel)|\[Request interrupted|Stop hook feedback|Caveat: The messages below|This session is being continued from|Base directory for this skill)/;

/** Whether text in a prompt's place came from a person, and not from the host. */
export function isTyped(text: string): boolean {
  return text !== "" && !MACHINE_MADE.test(text);
}

/** Whether text in a prompt's place says that a background agent, not a command, has finished. */
export function isFromAgent(text: string): boolean {
  return text.startsWith("<task-notification>") && !text.includes("<summary>Background command");
}
