/** What the host sends a hook, and what a hook sends back. */

import type { Driver, Event, Origin, SessionEvent } from "../base/event.ts";
import { asCount, asObject, asText, type JsonObject } from "../base/json.ts";
import { toForwardSlashes } from "../base/paths.ts";
import { shortId } from "../base/short_id.ts";
import { driverOf } from "./skill_use.ts";
import { contentOf, describeCall, isTyped, readError, readSuccess } from "./tools.ts";

/** What a hook has to say. */
export interface Answer {
  /** Text for the model. */
  text?: string;
  /** Refuses the call, or the end of the turn, with `text` as the reason. */
  deny?: boolean;
  /** Leaves it to the person whether the call runs, and shows them `text`. */
  ask?: boolean;
  /** One line for the person, which the model never sees. */
  notice?: string;
}

const SESSION_EVENTS = new Map<unknown, SessionEvent["type"]>([
  ["SessionStart", "start"],
  ["Stop", "stop"],
  ["PreCompact", "compaction"],
  ["SessionEnd", "end"],
]);

/** Whether the installer sent this, to see that the hook runs. */
export function isProbe(payload: JsonObject): boolean {
  return payload.hook_event_name === "CompoundProbe";
}

/** Whether a person is watching the session whose hook this process is. */
export function isAttended(): boolean {
  return Deno.env.get("CLAUDE_CODE_SESSION_ATTENDED") === "1";
}

/** Who drives the session whose hook this process is. */
export function sessionDriver(): Driver {
  return isAttended() ? "person" : driverOf(Deno.env.get("CLAUDE_CODE_ENTRYPOINT"));
}

/** The event in a hook's payload, or undefined if it is of no interest. */
export function eventFromPayload(payload: JsonObject, now: number): Event | undefined {
  const origin: Origin = {
    session: asText(payload.session_id) ?? "",
    agent: asText(payload.agent_id) ?? "",
    cwd: toForwardSlashes(asText(payload.cwd) ?? ""),
    at: now - asCount(payload.duration_ms),
  };
  const name = payload.hook_event_name;
  const type = payload.source === "compact" ? "compaction" : SESSION_EVENTS.get(name);
  if (type) {
    const text = asText(payload.last_assistant_message);
    const closing = text === undefined ? text : { turn: asText(payload.prompt_id) ?? "", text };
    const { stop_hook_active: repeated, background_tasks: tasks } = payload;
    const running = (Array.isArray(tasks) ? tasks : []).filter(isUnderWay)
      .map((task) => asText(asObject(task).command) ?? "");
    return {
      ...origin,
      type,
      transcript: asText(payload.transcript_path),
      closing,
      unsettled: repeated === true || running.length > 0,
      ...running.length > 0 && { running },
      ...repeated === true && { heldBack: true },
    };
  }
  if (name === "UserPromptSubmit") {
    const text = asText(payload.prompt) ?? "";
    // A message typed in the middle of a turn carries the id of the prompt that began it.
    const turn = asText(payload.prompt_id);
    const id = turn && `${turn}:${shortId(text)}`;
    return isTyped(text) ? { ...origin, type: "prompt", id, text } : undefined;
  }

  const tool = asText(payload.tool_name);
  if (tool === undefined) return undefined;
  const call = {
    ...origin,
    ...describeCall(tool, payload.tool_input),
    id: asText(payload.tool_use_id),
  };
  const content = contentOf(call.kind, payload.tool_input);
  if (name === "PreToolUse") {
    const transcript = call.kind === "shell" && asText(payload.transcript_path);
    return {
      ...call,
      type: "call",
      ...content,
      ...transcript && { transcript },
    };
  }
  if (name === "PostToolUse") {
    const response = asObject(payload.tool_response);
    const printed = [response.stdout, response.stderr].filter(asText).join("\n");
    return { ...call, ...content, type: "result", ...readSuccess(response, printed) };
  }
  if (name !== "PostToolUseFailure") return undefined;
  if (payload.is_interrupt === true) {
    return { ...call, type: "result", ending: "unfinished", output: "" };
  }
  return { ...call, ...content, type: "result", ...readError(asText(payload.error) ?? "") };
}

/** A task in a state that is not known to be final may still bring something. */
function isUnderWay(task: unknown): boolean {
  return !["completed", "failed", "killed"].includes(asText(asObject(task).status) ?? "");
}

/** An answer as the host reads it. It never grants a permission. */
export function encodeAnswer(payload: JsonObject, { text, deny, ask, notice }: Answer): string {
  if (deny && payload.hook_event_name === "Stop") {
    return JSON.stringify({ systemMessage: notice, decision: "block", reason: text });
  }
  const said = deny || ask
    ? { permissionDecision: deny ? "deny" : "ask", permissionDecisionReason: text }
    : { additionalContext: text };
  return JSON.stringify({
    systemMessage: notice,
    hookSpecificOutput: text && { hookEventName: payload.hook_event_name, ...said },
  });
}
