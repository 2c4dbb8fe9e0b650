/**
 * What a transcript shows of who said what, for the gates. The index needs none of the text that
 * this reads, so it has a faster reader of its own.
 */

import type { Call, Ending, Rewrite } from "../base/event.ts";
import { asObject, asText, type JsonObject, parseObject } from "../base/json.ts";
import { toForwardSlashes } from "../base/paths.ts";
import { blocksOf } from "./message.ts";
import { isBookkeeping } from "./skim.ts";
import { describeCall, isTyped, readError, readSuccess, rewriteOf } from "./tools.ts";
import type { Line } from "./transcript.ts";

export interface SightedCall extends Pick<Call, "kind" | "tool" | "input"> {
  id: string;
  /** The model's message that made it. */
  message: string;
  /** Its result only repeats what a model wrote. */
  relays: boolean;
  /** That model was another agent. */
  reports: boolean;
  /** The background command whose output it reads. */
  reads?: string;
  rewrite?: Rewrite;
}

export interface SightedResult {
  id: string;
  ending: Ending;
  /** Empty if the text is a model's or a hook's. */
  output: string;
  /** The file that has all of an output that was cut short. */
  savedIn?: string;
  /** The id under which the command goes on in the background. */
  task?: string;
}

type Seen =
  | { type: "call"; call: SightedCall }
  | { type: "result"; result: SightedResult }
  /** The model's own words. They can close the turn unless a call is known to follow. */
  | { type: "said"; id: string; text: string; closes: boolean }
  /** Text that no model wrote: what the person typed, ran or attached, or a hook printed. */
  | { type: "given"; text: string; ran?: true }
  /** What another agent reported. */
  | { type: "hearsay"; text: string }
  /** A summary of the conversation so far. */
  | { type: "summary"; text: string }
  /** The model is set going by the person, by a notification or by a Stop hook; or it is cut off. */
  | { type: "turn"; by: "person" | "host" | "hook" | "interrupt" }
  /** Something that the model could read and we cannot, such as a picture. */
  | { type: "unseen" }
  | { type: "subagent"; id: string }
  /** The session that a record was first written in. */
  | { type: "origin"; session: string };

export type TranscriptEntry = Seen & { at: number | undefined; agent: string; cwd: string };

const REPORTING_TOOLS = /^(?:Agent|Task|AgentOutputTool|Workflow|SendMessage|Skill)$/;
const ECHOING_TOOLS =
  /^(?:TodoWrite|TodoRead|Task(?:Create|Get|List|Update)|ExitPlanMode|exit_plan_mode)$/;
const AGENT_FILE = /\/tasks\/a\w+\.output|\/subagents\/agent-/;
const AGENT_OUTPUT = /^\s*<retrieval_status>[^]{0,200}?<task_type>(?!local_bash)/;
const TASK_FILE = /\/tasks\/(\w+)\.output/;
const SAVED_IN = /^<persisted-output>\n.*? saved to: (.*[\\/]tool-results[\\/].*)/;
const RELAYED = /<(?:task-notification|teammate-message|agent-message)/;
const HOOK_FEEDBACK = /^\s*Stop hook feedback/;
const ATTACHED =
  /^\{[^{]*"attachment":\{"type":"(?:file|directory|edited_text_file|selected_lines_in_ide|diagnostics|mcp_resource|nested_memory|instructions)"/;
const FROM_HOOK =
  /^\{[^{]*"attachment":\{"type":"hook_(?:success|additional_context|blocking_error)"/;

/** What one line of a transcript shows. */
export function sightingsIn({ raw, decode }: Line): TranscriptEntry[] {
  if (isBookkeeping(raw) && !ATTACHED.test(raw) && !FROM_HOOK.test(raw)) return [];
  const text = decode();
  const record = parseObject(text);
  if (!record) return text.trim() ? [{ type: "unseen", at: undefined, agent: "", cwd: "" }] : [];
  const agent = asText(record.agentId) ?? (record.isSidechain ? "sidechain" : "");
  const at = Date.parse(asText(record.timestamp) ?? "") || undefined;
  const origin = { at, agent, cwd: toForwardSlashes(asText(record.cwd) ?? "") };
  const seen = record.type === "assistant"
    ? fromAssistant(record)
    : record.type === "user"
    ? fromUser(record, agent)
    : FROM_HOOK.test(text)
    ? fromHook(asObject(record.attachment))
    : fromAttachment(asObject(record.attachment), ATTACHED.test(text), agent);
  return seen.map((each) => Object.assign(each, origin));
}

function fromAssistant(record: JsonObject): Seen[] {
  const { id, content, model, stop_reason: stop } = asObject(record.message);
  const message = asText(id) ?? asText(record.uuid) ?? "";
  const session = asText(record.requestSessionId) ?? asText(record.sessionId);
  const seen: Seen[] = session ? [{ type: "origin", session }] : [];
  const closes = stop !== "tool_use" && model !== "<synthetic>" && !record.isApiErrorMessage;
  const text = textOf(content);
  if (text) seen.push({ type: "said", id: message, text, closes });
  for (const block of blocksOf(content)) {
    if (block.type === "tool_use") seen.push({ type: "call", call: callOf(block, message) });
  }
  return seen;
}

function callOf(block: JsonObject, message: string): SightedCall {
  const name = asText(block.name) ?? "";
  const { kind, tool, input } = describeCall(name, block.input);
  const { file_path: file, path, task_id: task, bash_id: shell } = asObject(block.input);
  const target = asText(file ?? path) ?? input;
  const reports = REPORTING_TOOLS.test(name) || AGENT_FILE.test(target);
  return {
    id: asText(block.id) ?? "",
    message,
    kind,
    tool,
    input,
    relays: kind === "edit" || reports || ECHOING_TOOLS.test(name),
    reports,
    reads: asText(task ?? shell) ?? TASK_FILE.exec(target)?.[1],
    rewrite: kind === "edit" ? rewriteOf(block.input) : undefined,
  };
}

function fromUser(record: JsonObject, agent: string): Seen[] {
  const { content } = asObject(record.message);
  const results = blocksOf(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) return results.flatMap((block) => fromResult(record, block));
  const text = textOf(content);
  // What a subagent is told was written by its parent.
  if (agent !== "") return [];
  if (record.isCompactSummary) return [{ type: "summary", text }];
  if (HOOK_FEEDBACK.test(text)) return [{ type: "turn", by: "hook" }];
  if (text.startsWith("[Request interrupted")) return [{ type: "turn", by: "interrupt" }];
  const given = fromPerson(record.origin, content);
  if (record.isMeta) return given;
  const byPerson = given[0]?.type === "given" && (isTyped(text) || /^\s*<command-/.test(text));
  return [{ type: "turn", by: byPerson ? "person" : "host" }, ...given];
}

function fromAttachment(attachment: JsonObject, isMaterial: boolean, agent: string): Seen[] {
  if (isMaterial) return [{ type: "given", text: JSON.stringify(attachment) }];
  if (attachment.type !== "queued_command" || agent !== "") return [];
  return fromPerson(attachment.origin, attachment.prompt);
}

/** What a hook printed for the model. A refusal is left out: it may only quote the model's words. */
function fromHook({ content, hookEvent, blockingError }: JsonObject): Seen[] {
  const complaint = hookEvent === "PostToolUse" && asObject(blockingError).blockingError;
  return [content, complaint].flat().flatMap((text) =>
    text && typeof text === "string" ? { type: "given", text } : []
  );
}

function fromPerson(origin: unknown, content: unknown): Seen[] {
  const text = textOf(content);
  if ((asObject(origin).kind ?? "human") !== "human" || RELAYED.test(text.slice(0, 2000))) {
    return [{ type: "hearsay", text }];
  }
  const ran = text.startsWith("<bash-input>") || undefined;
  return [{ type: "given", text, ran }, ...picturesIn(content)];
}

function fromResult(record: JsonObject, block: JsonObject): Seen[] {
  const details = asObject(record.toolUseResult);
  const text = textOf(block.content);
  const read = block.is_error !== true
    ? readSuccess(details, text)
    : record.toolDenialKind !== undefined && !record.toolDenialByPerson
    ? { ending: "refused" as const, output: "" }
    : readError(text);
  const subagent = asText(details.agentId);
  const isReport = !!subagent || AGENT_OUTPUT.test(text);
  // What a command printed before it was stopped was printed all the same.
  const output = read.ending === "refused" ? read.output : text;
  const result: SightedResult = {
    id: asText(block.tool_use_id) ?? "",
    ending: read.ending,
    output: isReport ? "" : output,
    savedIn: SAVED_IN.exec(text)?.[1],
    task: asText(details.backgroundTaskId),
  };
  const seen: Seen[] = [{ type: "result", result }, ...picturesIn(block.content)];
  if (isReport) seen.push({ type: "hearsay", text });
  return subagent ? [...seen, { type: "subagent", id: subagent }] : seen;
}

function picturesIn(content: unknown): Seen[] {
  const has = blocksOf(content).some(({ type }) => type === "image" || type === "document");
  return has ? [{ type: "unseen" }] : [];
}

function textOf(content: unknown): string {
  return asText(content) ?? blocksOf(content).flatMap(({ text }) => asText(text) ?? []).join("\n");
}
