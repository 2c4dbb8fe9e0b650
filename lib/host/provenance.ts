/** Who wrote each text in a transcript: a tool, the person, a hook or a model. */

import type { CallProvenance, ContextEvent, ResultProvenance, TurnEvent } from "../base/event.ts";
import { asObject, asText, type JsonObject } from "../base/json.ts";
import { blocksOf, textOf } from "./message.ts";
import { isTyped, kindOfTool } from "./tools.ts";

export type Context = Pick<ContextEvent, "source" | "text">;

const REPORTING_TOOLS = /^(?:Agent|Task|AgentOutputTool|Workflow|SendMessage|Skill)$/;
const ECHOING_TOOLS =
  /^(?:TodoWrite|TodoRead|Task(?:Create|Get|List|Update)|ExitPlanMode|exit_plan_mode)$/;
const AGENT_FILE = /\/tasks\/a\w+\.output|\/subagents\/agent-/;
const AGENT_OUTPUT = /^\s*<retrieval_status>[^]{0,200}?<task_type>(?!local_bash)/;
const TASK_FILE = /\/tasks\/(\w+)\.output/;
const SAVED_IN = /^<persisted-output>\n.*? saved to: (.*[\\/]tool-results[\\/].*)/;
const RELAYED = /<(?:task-notification|teammate-message|agent-message)/;

/** The start of a line with an attachment that the model reads: a file, or a hook's output. */
export const CONTEXT_ATTACHMENT =
  /^\{[^{]*"attachment":\{"type":"(?:file|directory|edited_text_file|selected_lines_in_ide|diagnostics|mcp_resource|nested_memory|instructions|hook_(?:success|additional_context|blocking_error))"/;

export function callProvenance(block: JsonObject, input: string, message: string): CallProvenance {
  const name = asText(block.name) ?? "";
  const { file_path: file, path, task_id: task, bash_id: shell } = asObject(block.input);
  const target = asText(file ?? path) ?? input;
  const reports = REPORTING_TOOLS.test(name) || AGENT_FILE.test(target);
  const relays = kindOfTool(name) === "edit" || reports || ECHOING_TOOLS.test(name);
  return { message, relays, reports, reads: asText(task ?? shell) ?? TASK_FILE.exec(target)?.[1] };
}

/** `details` is the tool's own account of its result. */
export function resultProvenance(details: JsonObject, text: string, at: number): ResultProvenance {
  const isReport = !!asText(details.agentId) || AGENT_OUTPUT.test(text);
  const savedIn = SAVED_IN.exec(text)?.[1];
  return { at, text, isReport, savedIn, task: asText(details.backgroundTaskId) };
}

/** Whether a person wrote the text in a prompt's place, by its `origin` field and its content. */
function isFromPerson(origin: unknown, text: string): boolean {
  return (asObject(origin).kind ?? "human") === "human" && !RELAYED.test(text.slice(0, 2000));
}

/** What a user record without tool results does to the turn, if anything. */
export function turnCause(record: JsonObject, text: string): TurnEvent["by"] | undefined {
  if (/^\s*Stop hook feedback/.test(text)) return "hook";
  if (text.startsWith("[Request interrupted")) return "interrupt";
  if (record.isMeta) return undefined;
  const isPrompt = isTyped(text) || /^\s*<command-/.test(text);
  return isPrompt && isFromPerson(record.origin, text) ? "person" : "host";
}

export function promptContext(origin: unknown, content: unknown): Context[] {
  const text = textOf(content);
  if (!isFromPerson(origin, text)) return [{ source: "agent", text }];
  const source = text.startsWith("<bash-input>") ? "command" : "given";
  return [{ source, text }, ...pictureContext(content)];
}

export function pictureContext(content: unknown): Context[] {
  const has = blocksOf(content).some(({ type }) => type === "image" || type === "document");
  return has ? [{ source: "unreadable", text: "" }] : [];
}

/** A hook's refusal is left out, because it may only quote the model's words. */
export function attachmentContext(attachment: JsonObject): Context[] {
  const { type, content, hookEvent, blockingError } = attachment;
  const complaint = hookEvent === "PostToolUse" && asObject(blockingError).blockingError;
  const isHook = asText(type)?.startsWith("hook_");
  const texts = isHook ? [content, complaint].flat() : [JSON.stringify(attachment)];
  return texts.flatMap((text) => text && typeof text === "string" ? { source: "given", text } : []);
}
